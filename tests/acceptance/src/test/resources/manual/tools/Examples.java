// imports
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import java.util.regex.Pattern;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;

class Examples {
  void aToolset() {
    try (Printed printed = new Printed()) {
      Orders.main(new String[0]);
      assertThat(printed.text())
          .contains("the customer's number")
          .endsWith("[{\"id\":1,\"placed\":\"2026-03-04\"}]");
    }
  }

  void defaultsAndConstraints() {
    Toolset tools = CatalogueToolset.of(new Catalogue());
    assertThat(tools.call("search", "{\"words\":\"lamp\"}").json()).isEqualTo("[\"lamp 10\"]");
    assertThat(tools.call("search", "{\"words\":\" \",\"limit\":51}").text())
        .contains("did not run", "- words", "- limit");
  }

  void theUsersIdentity() {
    Billing billing = new Billing();
    ChatModel model = ScriptedModel.calling("bills", "{\"year\":2026}").thenSays("There is one.");
    Agent agent = ReActAgent.builder(model).tools(BillingToolset.of(billing)).build();
    Tenant tenant = new Tenant("acme");
    // example 4
    assertThat(billing.seen).isEqualTo(tenant);
  }

  void adapters() {
    assertThat(LinesToolset.of(new Lines()).call("grep", "{\"pattern\":\"a+\"}").json())
        .isEqualTo("[\"a+\"]");
  }

  void aRegistry() {
    Orders orders = new Orders();
    Billing billing = new Billing();
    // example 6.2
    assertThat(tools.specs()).extracting(ToolSpec::name).containsExactly("findOrders", "bills");
  }

  void aToolFromASchema() {
    String schema = "{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\"}}}";
    // example 7
    assertThat(tools.call("weather", "{\"city\":\"Oslo\"}").text()).contains("Rain", "Oslo");
  }

  void progress() {
    List<Event> heard = new java.util.concurrent.CopyOnWriteArrayList<>();
    ChatModel model = ScriptedModel.calling("audit", "{\"year\":2026}").thenSays("All is well.");
    Agent agent =
        ReActAgent.builder(model).tools(AuditsToolset.of(new Audits())).listener(heard::add).build();
    // example 9
    assertThat(heard).filteredOn(Event.ToolProgress.class::isInstance).hasSize(13);
  }

  private static String forecast(Object arguments) {
    return "Rain for " + arguments;
  }
}

class Catalogue {
  // example 2
  //   ... -> return List.of(words + " " + limit);
}

record Bill(int year) {}

class Billing {
  Tenant seen;

  // example 3
  //   ... -> seen = tenant; return List.of(new Bill(year));
}

class Audits {
  // example 8

  private void check(int year, int month) {}
}

class Lines {
  // example 5

  /** Finds lines. */
  @Tool
  Page<String> grep(Pattern pattern) {
    return new PageImpl<>(List.of(pattern.pattern()));
  }
}

// example 6.1
