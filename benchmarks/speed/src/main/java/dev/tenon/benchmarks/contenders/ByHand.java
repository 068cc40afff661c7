package dev.tenon.benchmarks.contenders;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tenon.benchmarks.work.Orders;
import dev.tenon.benchmarks.work.Orders.Line;
import dev.tenon.benchmarks.work.Orders.Order;
import dev.tenon.benchmarks.work.Orders.Priority;
import dev.tenon.benchmarks.work.Orders.Receipt;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * A switch over Jackson's streaming parser, with schemas as constants. It checks next to nothing.
 */
final class ByHand implements Contender {
  static final JsonFactory JSON = new JsonFactory();

  private final String[] definitions;

  ByHand(String[] definitions) {
    this.definitions = definitions;
  }

  @Override
  public int toolCount() {
    return definitions.length;
  }

  @Override
  public String call(String tool, String arguments) {
    try (JsonParser in = JSON.createParser(arguments)) {
      in.nextToken();
      return switch (tool) {
        case "add" -> add(in);
        case "placeOrder" -> placeOrder(in);
        default -> throw new IllegalArgumentException(tool);
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Chat agent(String baseUrl) {
    return new HandLoop(this, String.join(",", definitions), baseUrl);
  }

  private static String add(JsonParser in) throws IOException {
    int a = 0;
    int b = 0;
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      switch (name) {
        case "a" -> a = in.nextIntValue(0);
        case "b" -> b = in.nextIntValue(0);
        default -> throw new IllegalArgumentException(name);
      }
    }
    return Integer.toString(a + b);
  }

  private static String placeOrder(JsonParser in) throws IOException {
    in.nextFieldName();
    in.nextToken();
    Receipt receipt = Orders.place(readOrder(in));
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.writeStartObject();
      out.writeStringField("customer", receipt.customer());
      out.writeNumberField("items", receipt.items());
      out.writeStringField("priority", receipt.priority().name());
      out.writeStringField("deliverBy", receipt.deliverBy().toString());
      out.writeEndObject();
    }
    return text.toString();
  }

  private static Order readOrder(JsonParser in) throws IOException {
    String customer = null;
    List<Line> lines = new ArrayList<>();
    Priority priority = null;
    LocalDate deliverBy = null;
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      switch (name) {
        case "customer" -> customer = in.nextTextValue();
        case "priority" -> priority = Priority.valueOf(in.nextTextValue());
        case "deliverBy" -> deliverBy = LocalDate.parse(in.nextTextValue());
        case "lines" -> {
          in.nextToken();
          while (in.nextToken() != JsonToken.END_ARRAY) {
            lines.add(readLine(in));
          }
        }
        default -> throw new IllegalArgumentException(name);
      }
    }
    return new Order(
        requireNonNull(customer), lines, requireNonNull(priority), requireNonNull(deliverBy));
  }

  private static Line readLine(JsonParser in) throws IOException {
    String sku = null;
    int quantity = 0;
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      switch (name) {
        case "sku" -> sku = in.nextTextValue();
        case "quantity" -> quantity = in.nextIntValue(0);
        default -> throw new IllegalArgumentException(name);
      }
    }
    return new Line(requireNonNull(sku), quantity);
  }
}
