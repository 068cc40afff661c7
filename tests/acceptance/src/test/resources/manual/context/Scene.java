package context;

// imports

/** The names that pages take for granted. The model is scripted: it tracks an order, then answers. */
public abstract class Scene {
  public static final String ANSWER = "It is in the van.";

  protected final Orders orders = new Orders();
  protected final Toolset tools = OrdersToolset.of(orders);
  protected final ScriptedModel model =
      ScriptedModel.calling("track", "{\"order\":\"o1\"}").thenSays(ANSWER);
  protected final Agent agent = ReActAgent.builder(model).tools(tools).build();

  protected static Agent saying(String name, String answer) {
    return ReActAgent.builder(ScriptedModel.saying(answer))
        .name(name)
        .description("Knows about " + name + ".")
        .tools(OrdersToolset.of(new Orders()))
        .build();
  }
}
