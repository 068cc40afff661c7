package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.spi.Call;
import dev.tenon.tool.spi.Choices;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.Output;
import dev.tenon.tool.spi.Rule;
import dev.tenon.tool.spi.Value;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What release 0.1's processor wrote must run on today's runtime. No processor runs here. */
class FrozenCodeTest {
  @TempDir static Path folder;
  private static Build build;
  private static Toolset tools;

  @BeforeAll
  static void compile() throws Exception {
    build = new Build(folder).processors();
    for (String name : List.of("Shop", "ShopToolset", "Shop_AllToolset", "Shop_ClerkAgent")) {
      build.source("v0_1." + name, Case.text("frozen/v0_1/" + name + ".java"));
    }
    tools = build.succeed().toolset("v0_1.Shop_AllToolset");
  }

  @Test
  void itUsesAllThatTheRuntimeOffersToGeneratedCode() throws IOException {
    Stream<String> methods =
        Stream.of(Call.class, Choices.class, Dispatcher.class, Output.class, Value.class)
            .flatMap(type -> Stream.of(type.getMethods()))
            .map(FrozenCodeTest::signature);
    Stream<String> rules = Stream.of(Rule.values()).map(rule -> "Rule." + rule);
    Set<String> used = membersUsed();

    assertThat(Stream.concat(methods, rules).filter(member -> !used.contains(member)))
        .as("what generated code implements, and does not call")
        .map(member -> member.replaceAll("\\(.*", ""))
        .containsExactlyInAnyOrder("Dispatcher.specs", "Dispatcher.dispatch");
  }

  @Test
  void scalarsComeBackAsTheyWent() {
    String scalars = "{\"b\":1,\"s\":2,\"i\":3,\"l\":4,\"f\":0.1,\"d\":0.2,\"c\":\"x\",\"t\":true}";

    assertThat(tools.call("echo", "{\"scalars\":" + scalars + "}").json()).isEqualTo(scalars);
    assertThat(tools.call("add", "{\"b\":\"2\",\"a\":1}").text()).isEqualTo("3");
  }

  @Test
  void aUnionIsReadAndAwaitedOnceItIsApproved() {
    String payments =
        """
        [{"digits":"1234","type":"Card"},{"type":"Voucher","code":"","other":1},
         {"type":"Voucher","code":"A","percent":5}]""";
    ToolContext approved = ToolContext.empty().withApproval("pay", payments);

    assertThat(tools.call("pay", payments).failure()).contains(Failure.REFUSED);
    assertThat(tools.call("pay", payments, approved).json())
        .isEqualTo(
            """
            [{"type":"Card","last4":"1234"},{"type":"Voucher"},\
            {"type":"Voucher","code":"A","percent":5}]""");
  }

  @Test
  void anEnumsOwnValuesStandInSchemasKeysAndDefaults() {
    assertThat(tools.spec("count").orElseThrow().inputSchema())
        .contains("\"propertyNames\":{\"enum\":[\"S\",\"L\"]}", "\"enum\":[\"S\",\"L\"],");
    assertThat(tools.call("count", "{\"stock\":{\"petite\":2}}").json())
        .isEqualTo("{\"S\":2,\"L\":1}");
  }

  @Test
  void adaptersDefaultsAndTheContextReachTheMethod() {
    ToolContext context = ToolContext.of(Locale.class, Locale.UK);

    assertThat(tools.call("sign", "\"Hi\"", context).text()).isEqualTo("Hi![1]en_GB");
    assertThat(tools.call("sign", "\"\"", context).text())
        .endsWith("note: the value was refused: an empty note");
    assertThat(tools.call("sign", "\"Hi\"").failure()).contains(Failure.REFUSED);
  }

  @Test
  void constraintsAreEnforced() {
    String sound =
        """
        {"limits":{"a":1,"b":1,"c":1,"d":-1,"e":1.5,"f":"ab","g":[1,2],"h":{"x":1,"y":2},"i":"AAA=",
         "j":"aa","k":"k","l":"a@b.c","m":true,"n":"2000-01-01","o":"2000-01-01",
         "p":"9000-01-01","q":"9000-01-01"}}""";
    String broken =
        """
        {"limits":{"a":0,"b":2,"c":0,"d":0,"e":1.55,"f":"a","g":[1],"h":{"x":1},"i":"AA==",
         "j":"b","k":" ","l":"a","m":false,"n":"9000-01-01","o":"9000-01-01",
         "p":"2000-01-01","q":"2000-01-01"}}""";

    assertThat(tools.call("check", sound).text()).isEqualTo("done");
    assertThat(tools.call("check", broken).text().lines().skip(1))
        .map(line -> line.substring("- limits.".length(), line.indexOf(':')))
        .containsExactly("abcdefghijklmnopq".split(""));
  }

  @Test
  void aTypedAgentWritesItsPromptAndReadsItsAnswer() throws Exception {
    ScriptedModel model = ScriptedModel.saying("\"S\"", "Hello");
    Object clerk =
        build
            .load("v0_1.Shop_ClerkAgent")
            .getMethod("of", Agent.class)
            .invoke(null, ReActAgent.builder(model).build());

    assertThat(clerk.getClass().getMethod("serve").invoke(clerk)).isEqualTo("SMALL Hello");
    assertThat(model.prompt(0)).contains("Which fit suits {\"last4\":\"1234\"}?");
  }

  private static String signature(Method method) {
    String owner = method.getDeclaringClass().getSimpleName();
    return owner + "." + method.getName() + Type.getMethodDescriptor(method);
  }

  private static Set<String> membersUsed() throws IOException {
    Set<String> used = new HashSet<>();
    MethodVisitor code =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitMethodInsn(
              int opcode, String owner, String name, String descriptor, boolean isInterface) {
            used.add(owner.replace("dev/tenon/tool/spi/", "") + "." + name + descriptor);
          }

          @Override
          public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            used.add(owner.replace("dev/tenon/tool/spi/", "") + "." + name);
          }
        };
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return code;
          }
        };
    try (Stream<Path> files = Files.list(build.classes().resolve("v0_1"))) {
      for (Path file : files.toList()) {
        new ClassReader(Files.readAllBytes(file)).accept(methods, 0);
      }
    }
    return used;
  }
}
