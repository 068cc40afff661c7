import dev.tenon.annotations.Tool;
public class Files {
  record Upload(String name, java.io.InputStream data) {}

  /** Stores a file. */
  @Tool
  public void store(Upload upload) {}
}
