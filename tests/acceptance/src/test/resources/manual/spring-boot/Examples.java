// imports
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.Pageable;

class Examples {
  /** Transactions and security are not switched on here. tenon-spring's own tests have them. */
  void anAgentOverBeans() {
    ScriptedModel model = ScriptedModel.calling("cancel", "{\"order\":7}").thenSays("Cancelled.");
    try (AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext()) {
      spring.setClassLoader(getClass().getClassLoader());
      spring.registerBean(ChatModel.class, () -> model);
      spring.register(Orders.class, AssistantConfiguration.class, TenonAutoConfiguration.class);
      spring.refresh();
      assertThat(spring.getBean(Agent.class).run("Cancel 7").text()).isEqualTo("Cancelled.");
    }
    assertThat(model.prompt(1)).contains("Cancelled order 7");
  }

  void pages() {
    assertThat(ListingToolset.of(new Listing()).call("orders", "{}").json()).contains("\"id\":7");
  }
}

record OrderView(long id) {}

class Listing {
  /** Lists orders. */
  // example 2
  //   ... -> return new PageImpl<>(List.of(new OrderView(7)), page, 1);
}
