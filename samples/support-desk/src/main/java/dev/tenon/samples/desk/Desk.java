package dev.tenon.samples.desk;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Listener;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;

/** The agent and its journals. All that it knows is in its folder, so a restart loses nothing. */
record Desk(Agent agent, JournalStore journals) {
  private static final String CUSTOMER = "customer";
  private static final BigDecimal MOST_FOR_A_REQUEST = new BigDecimal("0.25");

  static Desk open(Path folder, ChatModel model, Embedder embedder, Bank bank, Listener listener)
      throws SQLException {
    JournalStore journals = JournalStore.folder(folder.resolve("runs"));
    OrderService orders = new OrderService(Shop.open(folder.resolve("shop.db")));
    Agent billing =
        ReWooAgent.builder(model)
            .name("billing")
            .description("Handles refunds and payments, and looks orders up.")
            .tools(OrderServiceToolset.of(orders))
            // The customer is told why a refund was not possible.
            .onToolError(OnToolError.PASS_ON)
            .build();
    Agent trouble =
        ReActAgent.builder(model)
            .name("trouble")
            .description("Looks into errors on the website, from a screenshot if there is one.")
            .tools(BankToolset.of(bank))
            .handoffs(billing)
            .build();
    RouterAgent.Builder router =
        RouterAgent.builder(model)
            .name("desk")
            .description("Answers customers about orders, refunds and opening hours.")
            .branch(billing)
            .examples(
                "billing",
                "I want my money back",
                "Please refund order C2041",
                "The chair arrived broken, so I would like a refund",
                "Can you pay back ten euros of order D3377?",
                "I was charged too much for my purchase",
                "Cancel my order and return the payment",
                "Has my refund been paid yet?",
                "How much did order E5120 cost?",
                "Look up order F7008",
                "What did I buy in my last order?")
            .branch(trouble)
            .examples(
                "trouble",
                "The website shows an error",
                "Here is a screenshot of the problem",
                "What does this message on my screen mean?",
                "The checkout page looks wrong",
                "Something went wrong on your site, see the picture")
            // This one has its examples in its @Tool.
            .branch(Agent.ofTool(PoliciesToolset.of(), "opening_hours"))
            .fallback(Agent.ofTool(PoliciesToolset.of(), "general_help"))
            .embedder(embedder)
            .cacheFolder(folder.resolve("embeddings"))
            .listener(listener);
    if (model.unpriced().isEmpty()) {
      router.maxCost(MOST_FOR_A_REQUEST);
    }
    return new Desk(router.build(), journals);
  }

  static ToolContext contextOf(String customer) {
    return ToolContext.of(Customer.class, new Customer(customer));
  }

  Outcome ask(String id, String customer, String request, Media... attached) {
    return agent.run(
        Task.of(request)
            .withMedia(attached)
            .withContext(contextOf(customer))
            .withLabel(CUSTOMER, customer)
            .withJournal(journals.journal(id)));
  }

  SavedRun read(String id) {
    return SavedRun.read(journals.journal(id));
  }

  /** The refund's own reader checks the new arguments, before they are written down. */
  void approveEdited(String id, String hold, String by, String arguments) {
    read(id).checkedBy(agent, contextOfRun(id)).approve(hold, by, arguments);
  }

  /** Goes on for the customer who asked, whoever approved. */
  Outcome resume(String id) {
    ToolContext context = contextOfRun(id);
    return agent.resume(journals.journal(id), task -> task.withContext(context));
  }

  private ToolContext contextOfRun(String id) {
    return contextOf(read(id).label(CUSTOMER).orElseThrow());
  }
}
