package legacy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.ai.tool.execution.ToolCallResultConverter;

/** Written for Spring AI. */
public class Cafe extends Counter implements Counter.Hours {
  public record Drink(
      @ToolParam(description = "Its name") String name,
      @ToolParam(required = false) String milk,
      @JsonProperty("shot_count") @JsonPropertyDescription("How strong") Integer shots,
      @Schema(description = "To go", requiredMode = Schema.RequiredMode.NOT_REQUIRED) Boolean away,
      @Nullable String note) {}

  public static class TypeOnly implements ToolCallResultConverter {
    @Override
    public String convert(Object result, Type type) {
      return type.getTypeName() + " " + (result != null);
    }
  }

  @Tool(name = "order_drink", description = "Orders a drink.", returnDirect = true)
  public String order(
      Drink drink,
      @ToolParam(description = "The table") int table,
      @ToolParam(description = "A coupon", required = false) String coupon,
      @JsonProperty("ignored") String name,
      @Nullable String greeting,
      ToolContext context) {
    return drink + " " + table + " " + coupon + " " + context.getContext().get("waiter");
  }

  @Tool(description = "Lists the keys.", resultConverter = TypeOnly.class)
  public List<Thread> keys() {
    return List.of();
  }

  @Tool(description = "Rings the bell.", resultConverter = TypeOnly.class)
  public void ring() {}

  @Tool(description = "Counts the cups.", resultConverter = TypeOnly.class)
  public int[] cups() {
    return new int[0];
  }
}
