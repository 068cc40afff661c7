// imports
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.regex.Pattern;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;

class Examples {
  final Orders orders = new Orders();

  void aToolset() {
    // example 1.2
    assertThat(specs.get(0).inputSchema()).contains("the customer's number");
    assertThat(result.json()).isEqualTo("[{\"customer\":7}]");
  }

  void adapters() {
    assertThat(LinesToolset.of(new Lines()).call("grep", "{\"pattern\":\"a+\"}").json())
        .isEqualTo("{\"items\":[\"a+\"]}");
  }

  void valuesFromTheCaller() {
    Billing billing = new Billing();
    Toolset tools = BillingToolset.of(billing);
    String arguments = "{\"year\":2026}";
    Tenant tenant = new Tenant("acme");
    // example 3.2
    assertThat(billing.seen).isEqualTo(tenant);
  }

  void aRegistry() {
    Calculator calculator = new Calculator();
    Billing billing = new Billing();
    // example 4.2
    assertThat(tools.specs()).extracting(ToolSpec::name).containsExactly("findOrders", "add", "bills");
  }

  void aToolFromASchema() {
    String schema = "{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\"}}}";
    // example 5
    assertThat(tools.call("weather", "{\"city\":\"Oslo\"}").text()).contains("Rain", "Oslo");
  }

  void aTypedAgent() {
    ChatModel model = ScriptedModel.saying("{\"stars\":4,\"reason\":\"Bright.\"}");
    Agent agent = ReActAgent.builder(model).tools(OrdersToolset.of(orders)).build();
    Product product = new Product("lamp");
    String text = "It is bright.";
    // example 6.2
    assertThat(verdict.stars()).isEqualTo(4);
  }

  private static String lookUp(Object arguments) {
    return "Rain for " + arguments;
  }
}

record Slice<T>(List<T> items) {}

class Lines {
  // example 2

  /** Finds lines. */
  @Tool
  Page<String> grep(Pattern pattern) {
    return new PageImpl<>(List.of(pattern.pattern()));
  }
}

record Bill(int year) {}

class Billing {
  Tenant seen;

  /** Lists a year's bills. */
  // example 3.1
  //   ... -> seen = tenant; return List.of(new Bill(year));
}

class Calculator {
  /** Adds two numbers. */
  @Tool
  int add(int a, int b) {
    return a + b;
  }
}

// example 4.1

record Product(String name) {}

// example 6.1
