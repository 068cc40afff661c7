package legacy;

import org.springframework.ai.tool.annotation.Tool;

/** Spring AI does not offer this tool for a subclass. */
public class Counter {
  @Tool(description = "Opens the till.")
  public void openTill() {}

  /** It does offer this one. */
  public interface Hours {
    @Tool(description = "Gives the opening hours.")
    default String hours() {
      return "9 to 5";
    }
  }
}
