package dev.tenon.tool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChangingToolsTest {
  private Toolset listed = tools("remote", "a");
  private int asked;
  private final Toolset remote =
      Toolset.changing(
          () -> {
            asked++;
            return listed;
          });

  private static Toolset tools(String result, String... names) {
    return Toolset.join(
        Stream.of(names)
            .map(name -> ToolSpec.builder(name).build())
            .map(spec -> Toolset.of(spec, (arguments, context) -> ToolResult.ofText(result)))
            .toArray(Toolset[]::new));
  }

  private static List<String> names(Toolset tools) {
    return tools.specs().stream().map(ToolSpec::name).toList();
  }

  @Test
  void whatWasDoneToTheOldListIsDoneToTheNew() {
    Toolset guarded =
        Toolset.join(tools("local", "own"), remote)
            .filter(spec -> !spec.name().equals("wipe"))
            .prefixed("x_")
            .withInterceptor(chain -> ToolResult.ofText("(" + chain.proceed().text() + ")"));
    assertThat(guarded.current()).isSameAs(guarded);

    listed = tools("remote", "b", "wipe");
    Toolset now = guarded.current();

    assertThat(names(guarded)).containsExactly("x_own", "x_a");
    assertThat(names(now)).containsExactly("x_own", "x_b");
    assertThat(now.call("x_b", "").text()).isEqualTo("(remote)");
    listed = tools("remote", "c");
    assertThat(names(now.current())).containsExactly("x_own", "x_c");
  }

  @Test
  void aNewToolTakesNoOthersName() {
    Toolset both = Toolset.join(remote, tools("local", "pay"));
    listed = tools("remote", "a", "pay", "b");

    assertThat(names(both.current())).containsExactly("a", "b", "pay");
    assertThat(both.current().call("pay", "").text()).isEqualTo("local");
  }

  @Test
  void aSourceIsAskedOnceHoweverOftenItIsUsed() {
    Toolset twice = Toolset.join(remote.prefixed("x_"), remote.prefixed("y_"));
    listed = tools("remote", "b");
    asked = 0;

    assertThat(names(twice.current())).containsExactly("x_b", "y_b");
    assertThat(asked).isEqualTo(1);
  }

  @Test
  void aListThatCannotBeUsedLeavesTheOldOne() {
    Toolset prefixed = remote.prefixed("x".repeat(60));
    listed = tools("remote", "tooLong");

    assertThat(prefixed.current()).isSameAs(prefixed);
  }

  @Test
  void interceptorsAreTakenOverByNameAndApplyOnce() {
    ToolInterceptor round = chain -> ToolResult.ofText("(" + chain.proceed().text() + ")");
    ToolInterceptor square = chain -> ToolResult.ofText("[" + chain.proceed().text() + "]");
    Toolset other = tools("other", "a").withInterceptor(round).withInterceptor(square);

    Toolset tools = tools("own", "a", "b").withInterceptor(round).withInterceptorsOf(other);

    assertThat(tools.call("a", "").text()).isEqualTo("[(own)]");
    assertThat(tools.call("b", "").text()).isEqualTo("(own)");
  }
}
