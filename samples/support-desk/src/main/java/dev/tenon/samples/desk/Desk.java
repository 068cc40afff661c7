package dev.tenon.samples.desk;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Listener;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.tool.ToolContext;
import java.nio.file.Path;
import java.sql.SQLException;

/** The agent and its journals. All that it knows is in its folder, so a restart loses nothing. */
record Desk(Agent agent, JournalStore journals) {
  private static final String CUSTOMER = "customer";

  static Desk open(Path folder, ChatModel model, Embedder embedder, Listener listener)
      throws SQLException {
    JournalStore journals = JournalStore.folder(folder.resolve("runs"));
    OrderService orders = new OrderService(Shop.open(folder.resolve("shop.db")));
    Agent refunds =
        ReWooAgent.builder(model)
            .name("refund")
            .description("Handles refunds and payments, and looks orders up.")
            .tools(OrderServiceToolset.of(orders))
            // The customer is told why a refund was not possible.
            .onToolError(OnToolError.PASS_ON)
            .build();
    Agent router =
        RouterAgent.builder(model)
            .name("desk")
            .description("Answers customers about orders, refunds and opening hours.")
            .branch(refunds)
            .examples(
                "refund",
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
            // This one has its examples in its @Tool.
            .branch(Agent.ofTool(PoliciesToolset.of(), "opening_hours"))
            .fallback(Agent.ofTool(PoliciesToolset.of(), "general_help"))
            .embedder(embedder)
            .cacheFolder(folder.resolve("embeddings"))
            .listener(listener)
            .build();
    return new Desk(router, journals);
  }

  static ToolContext contextOf(String customer) {
    return ToolContext.of(Customer.class, new Customer(customer));
  }

  Outcome ask(String id, String customer, String request) {
    return agent.run(
        Task.of(request)
            .withContext(contextOf(customer))
            .withLabel(CUSTOMER, customer)
            .withJournal(journals.journal(id)));
  }

  SavedRun read(String id) {
    return SavedRun.read(journals.journal(id));
  }

  /** Goes on for the customer who asked, whoever approved. */
  Outcome resume(String id) {
    ToolContext context = contextOf(read(id).label(CUSTOMER).orElseThrow());
    return agent.resume(journals.journal(id), task -> task.withContext(context));
  }
}
