// imports
import java.util.concurrent.atomic.AtomicInteger;

class Examples extends Scene {
  static final AtomicInteger PAGES = new AtomicInteger();
  static final ScriptedModel SCRIPTED =
      ScriptedModel.answering(
          request -> {
            if (request.toString().length() > 32_000) {
              throw new ModelException(ModelException.Kind.CONTEXT_LENGTH, "Too long.");
            }
            return request.tools().isEmpty() || PAGES.get() == 30
                ? Message.assistant("No request failed.")
                : Message.assistant(
                    "", List.of(ToolCall.of("page", "{\"number\":" + PAGES.incrementAndGet() + "}")));
          });

  void aLongRun() {
    try (Printed printed = new Printed()) {
      Logs.main(new String[0]);
      assertThat(printed.text()).contains("older results gave way to stubs");
    }
    assertThat(PAGES).hasValue(30);
  }
}
