package legacy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.output.structured.Description;
import java.util.List;
import java.util.Optional;

/** Written for LangChain4j. */
public class Library extends Shelf {
  public enum Cover {
    HARD,
    SOFT
  }

  @Description("A book")
  public record Book(
      @Description({"Its", "title"}) String title,
      @JsonProperty(required = false) Integer year,
      @JsonProperty(required = true) Cover cover) {}

  @Tool({"Finds books.", "The best come first."})
  public String search(
      @P("Words to find") String query,
      @P(name = "max_hits", description = "How many", defaultValue = "10") int limit,
      @P(value = "A genre", required = false) String genre,
      @P(defaultValue = "SOFT") Cover cover,
      @P(defaultValue = "[\"en\"]") List<String> languages,
      @P(defaultValue = "") String note,
      Optional<Integer> since) {
    return query + " " + limit + " " + genre + " " + cover + " " + languages + note + " " + since;
  }

  @Tool(name = "add_book", value = "Adds a book.", returnBehavior = ReturnBehavior.IMMEDIATE)
  public Book add(@JsonProperty("ignored") Book book) {
    return book;
  }

  @Tool("Says who asks.")
  String who(
      @ToolMemoryId int reader,
      @ToolMemoryId Object same,
      InvocationParameters parameters,
      InvocationContext invocation) {
    return reader + " " + same + " " + parameters.get("k") + " " + invocation.methodName();
  }

  @Tool(name = "burn_book", value = "Burns a book.")
  @dev.tenon.annotations.Tool(requiresApproval = true, untrusted = true)
  public static void burn(@P(name = "isbn") String number) {}
}
