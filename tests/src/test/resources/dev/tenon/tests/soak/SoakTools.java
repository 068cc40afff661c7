import dev.tenon.annotations.Tool;

public class SoakTools {
  @Tool(value = "Gives its text back.", readOnly = true)
  public String echo(String text) {
    return text;
  }

  @Tool("Always fails.")
  public String fail(String text) {
    throw new IllegalStateException("failed on " + text);
  }

  @Tool(value = "Never returns in time.", readOnly = true, timeout = "1s")
  public String hang(String text) throws InterruptedException {
    Thread.sleep(60_000);
    return text;
  }

  @Tool(value = "Pays back.", requiresApproval = true)
  public String refund(String text) {
    return "paid " + text;
  }

  @Tool(value = "Answers with more than a socket's buffers hold.", readOnly = true, returnDirect = true)
  public String flood(String text) {
    return "x".repeat(6 << 20) + " done-" + text;
  }
}
