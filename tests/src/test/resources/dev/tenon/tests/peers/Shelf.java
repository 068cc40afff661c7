package legacy;

/** LangChain4j offers this tool for a subclass too. */
public class Shelf {
  @dev.langchain4j.agent.tool.Tool("Counts the books.")
  public int count() {
    return 7;
  }
}
