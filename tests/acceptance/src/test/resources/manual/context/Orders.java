package context;

// imports

public class Orders {
  public final List<String> refunded = new ArrayList<>();

  /** Says where an order is. */
  @Tool(readOnly = true)
  public String track(String order) {
    return "in the van";
  }

  /** Pays an order back. */
  @Tool(requiresApproval = true)
  public void refund(String order) {
    refunded.add(order);
  }
}
