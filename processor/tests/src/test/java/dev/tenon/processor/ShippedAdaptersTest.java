package dev.tenon.processor;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tenon.internal.Json;
import dev.tenon.provider.spi.SchemaDialect;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.json.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the probes and cases cannot say about the adapters that ship with Tenon. */
class ShippedAdaptersTest {
  private static final String SUBJECT =
      """
      import com.google.protobuf.*;
      import dev.tenon.annotations.Tool;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.stream.*;
      import org.openapitools.jackson.nullable.JsonNullable;
      import org.springframework.data.domain.*;
      import reactor.core.publisher.*;

      public class Subject {
        public static final BlockingQueue<String> EVENTS = new LinkedBlockingQueue<>();
        public static String schema;
        public record Order(Date placed) {}
        public record Held(Stream<Integer> items) {}
        public record Row(Date placed, Type type) {}

        static void note(String event) { EVENTS.add(event); }

        @Tool("d") Order fromJdbc() { return new Order(java.sql.Date.valueOf("2030-01-31")); }
        @Tool("d") Order fromMyBatis() { return new Order(new Date(fromJdbc().placed().getTime())); }
        @Tool("d") Object loose() { return fromMyBatis(); }
        @Tool("d") String store(Order order) { return new java.sql.Date(order.placed().getTime()).toString(); }

        @Tool("d") Stream<Integer> stream(long count) {
          return Stream.of(1).flatMap(one -> Stream.generate(() -> one)).limit(count).onClose(() -> note("stopped"));
        }
        @Tool("d") Held held(long count) { return new Held(stream(count)); }
        @Tool("d") Object any(long count) { return List.of(stream(count)); }
        @Tool("d") Flux<Integer> flux(long count) {
          return Flux.<Integer>generate(sink -> sink.next(1)).take(count).doFinally(how -> note("stopped"));
        }
        @Tool("d") Iterator<Integer> iterator(long count) {
          class Cursor implements Iterator<Integer>, AutoCloseable {
            long given;
            public boolean hasNext() { return given < count; }
            public Integer next() { given++; return 1; }
            public void close() { note("stopped"); }
          }
          return new Cursor();
        }

        @Tool("d") Mono<String> stuckMono() {
          return Mono.<String>never().doOnRequest(n -> note("started")).doOnCancel(() -> note("stopped"));
        }
        @Tool("d") Flux<String> stuckFlux() { return Flux.just("a").concatWith(stuckMono()); }
        @Tool("d") Future<String> stuckFuture() {
          note("started");
          return new FutureTask<>(() -> "") { @Override protected void done() { note("stopped"); } };
        }
        @Tool("d") Stream<String> stuckStream() {
          note("started");
          return Stream.generate(() -> { java.util.concurrent.locks.LockSupport.park(); return "a"; }).onClose(() -> note("stopped"));
        }

        @Tool(value = "d", readOnly = true) Type type(Type type) { return type; }
        @Tool("d") DescriptorProtos.DescriptorProto nested(DescriptorProtos.DescriptorProto message) { return message; }
        @Tool("d") DescriptorProtos.UninterpretedOption option(DescriptorProtos.UninterpretedOption option) { return option; }
        @Tool("d") com.google.protobuf.Timestamp stamp(com.google.protobuf.Timestamp at) { return at; }
        @Tool("d") Struct struct(Struct struct) { return struct; }

        @Tool(value = "d", readOnly = true, hide = {"Field.name", "Type.oneofs"}) Type masked(Type type) { return type; }
        @Tool("d") Object dynamic(DescriptorProtos.FileDescriptorProto file, String json) throws Exception {
          var built = Descriptors.FileDescriptor.buildFrom(file, new Descriptors.FileDescriptor[0]);
          var message = DynamicMessage.newBuilder(built.getMessageTypes().get(0));
          com.google.protobuf.util.JsonFormat.parser().merge(json, message);
          schema = dev.tenon.tool.json.MessageSchemas.schema(message.build(), false);
          return message.build();
        }

        @Tool("d") Page<Row> page() {
          Row row = new Row(new Date(0), Type.newBuilder().setName("a").build());
          return new PageImpl<>(List.of(row), PageRequest.of(0, 1), 3);
        }
        @Tool("d") Object anyPage() { return page(); }
        @Tool("d") void patch(JsonNullable<String> note) {}
      }
      """;

  @TempDir static Path folder;
  private static List<Case> probed;
  private static Build build;
  private static Toolset tools;
  private static BlockingQueue<?> events;

  @BeforeAll
  static void compile() throws Exception {
    probed =
        Case.read("probes/types.probes").stream()
            .filter(one -> one.checks().stream().noneMatch(line -> line.startsWith("rejects ")))
            .toList();
    build = new Build(folder).source("Subject", SUBJECT).options("-Xlint:-classfile");
    probed.forEach(one -> build.source(one.className(), Probe.source(one)));
    tools = build.succeed().toolset("SubjectToolset");
    events = (BlockingQueue<?>) build.load("Subject").getField("EVENTS").get(null);
  }

  @Test
  void aValueIsWrittenTheSameWhetherOrNotItsTypeIsDeclared() throws Exception {
    for (Case one : probed) {
      Toolset declared = build.toolset(one.toolsetName());
      for (Probe probe : Probe.of(one)) {
        if (probe.sample() != null) {
          Output out = new Output();
          out.write(List.of(build.load(one.className()).getMethod(probe.giver()).invoke(null)));
          String json = declared.call(probe.giver(), "{}").json();
          assertThat(out.toString()).as(probe.type()).isEqualTo("[" + json + "]");
        }
      }
    }
    assertThat(tools.call("anyPage", "{}").text())
        .isEqualTo(tools.call("page", "{}").text())
        .startsWith(
            "{\"content\":[{\"placed\":\"1970-01-01T00:00:00Z\",\"type\":{\"name\":\"a\"}}]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Pacific/Kiritimati", "Europe/Paris", "America/Los_Angeles"})
  void aDayInADateIsTheSameDayInEveryZone(String zone) {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      assertThat(tools.call("fromJdbc", "{}").text()).isEqualTo("{\"placed\":\"2030-01-31\"}");
      for (String finder : List.of("fromJdbc", "fromMyBatis", "loose")) {
        String order = tools.call(finder, "{}").json();

        assertThat(order).startsWith("{\"placed\":\"2030-01-31");
        assertThat(tools.call("store", "{\"order\":" + order + "}").text()).isEqualTo("2030-01-31");
      }
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream", "held", "any", "flux", "iterator"})
  void aSourceIsTakenWholeOrRefusedAndIsStoppedEitherWay(String tool) {
    events.clear();

    ToolResult whole = tools.call(tool, "{\"count\":100000}");
    ToolResult endless = tools.call(tool, "{\"count\":" + Long.MAX_VALUE + "}");

    assertThat(whole.text().chars().filter(c -> c == '1').count()).isEqualTo(100_000);
    assertThat(endless.failure()).contains(Failure.UNWRITABLE_RESULT);
    assertThat(endless.text()).contains("more than 100,000 items");
    assertThat(events.toArray()).containsExactly("stopped", "stopped");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stuckMono", "stuckFlux", "stuckFuture", "stuckStream"})
  void aCallThatIsInterruptedStopsItsSource(String tool) throws Exception {
    events.clear();
    FutureTask<ToolResult> call = new FutureTask<>(() -> tools.call(tool, "{}"));
    Thread caller = new Thread(call);
    caller.start();
    assertThat(events.poll(60, SECONDS)).isEqualTo("started");

    caller.interrupt();

    assertThat(call.get(60, SECONDS).text()).contains("it was interrupted");
    assertThat(events.toArray()).containsExactly("stopped");
  }

  @Test
  void aMessageTravelsInProtobufsOwnMappingAndFitsItsSchemas() {
    echoes("type", "type", "{'name':'<a>','fields':[{'kind':'TYPE_INT64','jsonName':'b'}]}");
    echoes("nested", "message", "{'name':'a','nestedType':[{'nestedType':[{'name':'c'}]}]}");
    echoes(
        "option",
        "option",
        "{'positiveIntValue':'18446744073709551615','doubleValue':1.5,'stringValue':'AQI='}");
    echoes("stamp", "at", "'2030-01-31T09:30:00.500Z'");
    echoes("struct", "struct", "{'a':[true,null,'b']}");
    assertThat(
            Json.parse(spec("type").inputSchema())
                .at("/properties/type/properties/syntax/enum/0")
                .asText())
        .isEqualTo("SYNTAX_PROTO2");
  }

  @Test
  void aHiddenFieldOfAMessageIsLeftOutAtAnyDepth() {
    String type = "{'name':'a','oneofs':['b'],'fields':[{'name':'c','number':1}]}";

    assertThat(tools.call("masked", json("{'type':" + type + "}")).json())
        .isEqualTo(json("{'name':'a','fields':[{'number':1}]}"));
  }

  @Test
  void aMessageThatIsMetAtRunTimeHasItsJsonNamesAndKeepsItsSecrets() throws Exception {
    String file =
        """
        {'name':'a.proto','syntax':'proto3','messageType':[{'name':'User','field':[
           {'name':'user_name','number':1,'type':'TYPE_STRING','jsonName':'login'},
           {'name':'api_key','number':2,'type':'TYPE_STRING'},
           {'name':'peers','number':3,'label':'LABEL_REPEATED','typeName':'PeersEntry'}],
         'nestedType':[{'name':'PeersEntry','options':{'mapEntry':true},'field':[
           {'name':'key','number':1,'type':'TYPE_INT32'},
           {'name':'value','number':2,'typeName':'User'}]}]}]}""";
    String user = "{'login':'a','apiKey':'x','peers':{'7':{'login':'b','apiKey':'y'}}}";
    String arguments = json("{'file':" + file + ",'json':") + Json.quote(json(user)) + "}";

    assertThat(tools.call("dynamic", arguments).text())
        .isEqualTo(json("{'login':'a','peers':{'7':{'login':'b'}}}"));
    assertThat(build.load("Subject").getField("schema").get(null))
        .isEqualTo(
            json(
                "{'type':'object','properties':{'login':{'type':'string'},'apiKey':{'type':'string'},"
                    + "'peers':{'type':'object','additionalProperties':{'type':'object'}}}}"));
  }

  @Test
  void aBadMessageIsRefusedWithItsCause() {
    assertThat(tools.call("type", "{\"type\":{\"nmae\":\"a\"}}").text())
        .contains("did not run", "type: ", "nmae");
    assertThat(tools.call("type", "{\"type\":5}").text()).contains("expected an object");
    assertThat(tools.call("type", "{\"type\":{\"fields\":[{\"number\":1.5}]}}").text())
        .contains("did not run", "1.5");
    assertThat(tools.call("option", "{\"option\":{\"name\":[{}]}}").text())
        .contains("did not run", "name_part");
  }

  @Test
  void aStrictModeThatSendsNullForAbsentIsNotUsedForAJsonNullable() {
    assertThat(SchemaDialect.OPENAI_STRICT.derive(Json.parse(spec("store").inputSchema())))
        .isPresent();
    assertThat(SchemaDialect.OPENAI_STRICT.derive(Json.parse(spec("patch").inputSchema())))
        .isEmpty();
  }

  private static void echoes(String tool, String parameter, String quoted) {
    String json = json(quoted);
    String arguments = "{\"" + parameter + "\":" + json + "}";
    SchemaRegistry schemas = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    assertThat(tools.call(tool, arguments).json()).isEqualTo(json);
    assertThat(schemas.getSchema(spec(tool).inputSchema()).validate(arguments, InputFormat.JSON))
        .isEmpty();
    assertThat(schemas.getSchema(spec(tool).outputSchema()).validate(json, InputFormat.JSON))
        .isEmpty();
  }

  private static String json(String quoted) {
    return quoted.replace('\'', '"');
  }

  private static ToolSpec spec(String tool) {
    return tools.spec(tool).orElseThrow();
  }
}
