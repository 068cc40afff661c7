package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The forms that are made from schemas, and that call tools. */
class FormsPageTest extends PageTest {
  private static final String PIXEL =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

  @Test
  void aHeldEnterCallsAToolOnce() {
    openTool(echo("{\"type\":\"object\",\"properties\":{\"a\":{\"type\":\"string\"}}}"));
    intercept("/tools/", "(send) => { window.calls = (window.calls ?? 0) + 1; return send(); }");
    browser.find("[data-verb=call]").sendKeys(Keys.ENTER);
    browser.find(".called pre");
    browser.repeatEnter();

    assertThat(browser.evaluate("calls")).isEqualTo(1L);
  }

  @Test
  void theFormSendsNumbersAsTypedAndShowsARefusalAtItsField() {
    openTool(Agents.multiply());
    type("12345678901234567891", "a");
    call();
    assertThat(errorAt("b")).isEqualTo("Expected a number, but it is missing.");
    assertThat(browser.evaluate("document.activeElement.name")).isEqualTo("b");
    type("1", "b");
    assertThat(result()).isEqualTo("12345678901234567891");
    assertThat(browser.evaluate(all(".field .error", "textContent"))).isEqualTo("|");
  }

  @Test
  void aRecordIsFilledInFieldByField() throws IOException {
    openTool(echo(orderSchema()));
    assertThat(browser.evaluate(all(".tool .json", "name"))).isEqualTo("extra");
    assertThat(browser.text(field("order"))).contains("What was bought.", "default false");
    type("9007199254740993", "order", "id");
    choose("'\"FAST\"'", "order", "speed");
    choose("true", "order", "gift");
    pick(field("order", "day") + " input", "2030-02-28");
    for (String sku : List.of("gone", "lamp")) {
      press("add", "order", "lines");
      browser.find(":focus").sendKeys(sku);
    }
    press("remove", "order", "lines", "0");
    type("19.90", "order", "lines", "0", "price");
    press("fill", "order", "lines", "0", "spare");
    type("-1", "order", "lines", "0", "spare", "price");
    assertThat(browser.text(field("spare", "price") + " .quiet")).isEqualTo("number, more than 0");
    choose("null", "note");
    pick(field("at") + " .picker", "2030-01-31T09:30");
    pick(field("opens") + " .picker", "08:15");
    press("fill", "stock");
    press("add", "stock");
    type("__proto__", "stock", "Name");
    type("many", "stock", "Value");
    choose("'1'", "payment");
    type("DE", "payment", "iban");
    call();

    assertThat(errorAt("order", "lines", "0", "spare", "sku")).contains("it is missing");
    assertThat(errorAt("order", "lines", "0", "spare", "price")).contains("-1");
    assertThat(errorAt("stock", "Value")).contains("integer", "many");
    assertThat(errorAt("payment", "iban")).contains("5");
    browser.resize(1280, 1700);
    browser.photograph("form");

    choose("given", "order", "lines", "0", "spare", "sku");
    type("0.10", "order", "lines", "0", "spare", "price");
    type("3", "stock", "Value");
    type("DE123", "payment", "iban");
    type("[1.50", "extra");
    call();
    assertThat(errorAt("extra")).contains("not JSON");
    type("[1.50]", "extra");
    assertThat(result().replaceFirst("(T09:30:00)[-+]\\d\\d:\\d\\d", "$1+ZONE").replace('"', '\''))
        .isEqualTo(
            "{'order':{'id':9007199254740993,'lines':[{'sku':'lamp','price':19.90,'spare':{'sku':'','price':0.10}}],"
                + "'speed':'FAST','gift':true,'day':'2030-02-28'},'note':null,'at':'2030-01-31T09:30:00+ZONE',"
                + "'opens':'08:15:00','stock':{'__proto__':3},'payment':{'type':'Transfer','iban':'DE123'},'extra':[1.50]}");
  }

  @Test
  void whatIsNotTouchedGoesBackAsItCameWhateverTheSchemaSays() throws IOException {
    open(AgentServer.builder(Agents.echoing()));
    // Every value is tried at every property, so most do not fit.
    List<String> values =
        Stream.of(
                "null",
                "true",
                "19.90",
                "-0",
                "1E+400",
                "123456789012345678901234567890",
                "''",
                "' 5 '",
                "'a\\r\\nb\\nc\\r\\u0000\u202e\\ud800'",
                "'2030-02-30'",
                "'2030-02-28'",
                "[]",
                "{}",
                "[null,'',1.0,[]]",
                "{'9':1,'1':2.50,'__proto__':{'':null},'a\\nb':''}",
                "{'type':'Card','number':7,'unknown':[1.10]}",
                "{'iban':null,'type':'transfer'}",
                "{'speed':'fast','day':'2030-02-28','gift':'true','lines':[{'spare':{'spare':null}},null]}",
                "{'day':'','id':'','lines':'[]','gift':null}")
            .map(value -> value.replace('\'', '"'))
            .toList();
    List<String> arguments =
        Stream.of("order", "note", "at", "opens", "stock", "payment", "extra", "unknown")
            .flatMap(name -> values.stream().map(value -> "{\"" + name + "\":" + value + "}"))
            .toList();

    Object returned =
        withForms(
            "%s.map((text) => writeExact(new SchemaForm(%s, { value: parseExact(text) }).read()))"
                .formatted(arguments.stream().map(Json::quote).toList(), orderSchema()));

    assertThat(returned).isEqualTo(arguments);
  }

  @Test
  void schemasOfOtherMakersGetControlsAndKeepTheirDigits() {
    open(AgentServer.builder(Agents.echoing()));
    String schema =
        """
        {"$ref": "#/definitions/a~1b", "definitions": {
          "loop": {"anyOf": [{"$ref": "#/definitions/loop"}, {"$ref": "#/definitions/loop"}]},
          "self": {"type": "object", "required": ["next"], "properties": {"next": {"$ref": "#/definitions/self"}}},
          "a/b": {"allOf": [{"properties": {"id": {"enum": [9007199254740993, 1.50]}}}], "required": ["self", "agreed"], "properties": {
            "price": {"anyOf": [{"type": "number"}, {"type": "null"}], "default": 19.90},
            "either": {"type": ["string", "integer"]},
            "agreed": {"type": "boolean", "const": true},
            "loop": {"$ref": "#/definitions/loop"},
            "self": {"$ref": "#/definitions/self"},
            "free": true}}}}""";
    withForms(
        "document.body.replaceChildren((window.form = new SchemaForm(parseReply(%s))).element)"
            .formatted(Json.quote(schema)));
    assertThat(browser.text(field("price"))).contains("number", "default 19.90");
    choose("'9007199254740993'", "id");
    choose("'1'", "either");
    browser.find(field("either") + " input").sendKeys("7");

    assertThat(withForms("writeExact(form.read())"))
        .isEqualTo("{\"id\":9007199254740993,\"either\":7,\"self\":{\"next\":{\"next\":{}}}}");
  }

  @Test
  void aMapRefusesANameTwiceAndAListAnEmptyItem() {
    openTool(
        Agents.tool(
            "count",
            "Counts.",
            "{'map':{'type':'object','additionalProperties':{'type':'string'}},'list':{'type':'array','items':{'type':'integer'}}}",
            Json::write));
    for (int i = 0; i < 2; i++) {
      press("add", "map");
      browser.find(":focus").sendKeys("same");
    }
    press("add", "list");
    call();
    assertThat(errorAt("map", "Name")).isEqualTo("This name is there already.");
    assertThat(errorAt("list", "0")).isEqualTo("Fill this in, or remove it.");
    press("remove", "map");
    press("remove", "list");
    assertThat(result()).isEqualTo("{\"map\":{\"same\":\"\"},\"list\":[]}");
  }

  @Test
  void aFileIsChosenAndAToolsFileIsShown(@TempDir Path folder) throws IOException {
    ToolSpec spec =
        ToolSpec.builder("copy")
            .description("Copies.")
            .inputSchema(
                "{\"type\":\"object\",\"properties\":{\"photo\":{\"type\":\"string\",\"format\":\"media\"}}}")
            .build();
    Media dot = Media.ofBase64(PIXEL, "image/png");
    openTool(Toolset.of(spec, (arguments, context) -> ToolResult.ofText(arguments).withMedia(dot)));
    Path notes = Files.writeString(folder.resolve("notes.txt"), "No picture.");
    browser.find("[name=photo]").sendKeys(notes.toString());
    call();
    assertThat(errorAt("photo")).contains("text/plain");

    Path photo = Files.write(folder.resolve("dot.png"), Base64.getDecoder().decode(PIXEL));
    browser.find("[name=photo]").sendKeys(photo.toString());

    assertThat(result()).isEqualTo("{\"photo\":\"" + dot.reference() + "\"}");
    browser.find(".called img");
    await(() -> browser.evaluate("document.querySelector('.called img').naturalWidth").equals(1L));
  }

  static String orderSchema() throws IOException {
    try (InputStream in = FormsPageTest.class.getResourceAsStream("order.schema.json")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }

  /** The selector of a field, by the names and indexes that lead to it. */
  static String field(String... path) {
    return Stream.of(path).map("[data-field='%s']"::formatted).collect(Collectors.joining(" "));
  }

  static void type(String text, String... path) {
    browser
        .find(field(path) + " :is(input, textarea)")
        .sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
  }

  static void choose(String value, String... path) {
    browser.find(field(path) + " option[value=" + value + "]").click();
  }

  static String errorAt(String... path) {
    return browser.text(field(path) + " > .error:not([hidden])");
  }

  private static void press(String verb, String... path) {
    browser.find(field(path) + " [data-verb=" + verb + "]").click();
  }

  /** Keys would have to follow the browser's way of writing dates. */
  private static void pick(String selector, String value) {
    browser.evaluate(
        "Object.assign(document.querySelector(%s), { value: '%s' }).dispatchEvent(new Event('input', { bubbles: true }))"
            .formatted(Json.quote(selector), value));
  }

  private static Object withForms(String expression) {
    return browser.evaluate(
        "Promise.all([import('/page/form.js'), import('/page/exact.js')])"
            + ".then(([{ SchemaForm }, { parseExact, parseReply, writeExact }]) => "
            + expression
            + ")");
  }

  private static Toolset echo(String schema) {
    return Toolset.of(
        ToolSpec.builder("place").description("Places an order.").inputSchema(schema).build(),
        (arguments, context) -> ToolResult.ofText(arguments));
  }

  private void openTool(Toolset tool) {
    open(AgentServer.builder(Agents.echoing()).tools(tool).toolRoutes(ToolAccess.ALL));
    browser.find(".tool summary").click();
    browser.find(".tool .form");
  }

  private static void call() {
    browser.find(".form:not(:has([aria-busy]))");
    browser.find("[data-verb=call]").click();
  }

  private static String result() {
    call();
    return browser.text(".called:not(.error) pre");
  }
}
