// imports
import io.opentelemetry.api.OpenTelemetry;

class Examples extends Scene {
  void aTracedAgent() {
    OpenTelemetry openTelemetry = OpenTelemetry.noop();
    // example 1
    assertThat(agent.run("Where is o1?").text()).isEqualTo(ANSWER);
  }
}
