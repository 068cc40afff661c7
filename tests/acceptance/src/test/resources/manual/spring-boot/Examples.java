// imports
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.Pageable;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

class Examples {
  /** Transactions and security are not switched on here. tenon-spring's own tests have them. */
  void anAgentOverBeans() {
    ScriptedModel model = ScriptedModel.calling("cancel", "{\"order\":7}").thenSays("Cancelled.");
    try (AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext()) {
      spring.setClassLoader(getClass().getClassLoader());
      spring.registerBean(ChatModel.class, () -> model);
      spring.register(Orders.class, Shop.class, TenonAutoConfiguration.class);
      spring.refresh();
      assertThat(spring.getBean(Agent.class).run("Cancel 7").text()).isEqualTo("Cancelled.");
    }
    assertThat(model.prompt(1)).contains("\"paidBack\":7");
  }

  void pages() {
    assertThat(ListingToolset.of(new Listing()).call("orders", "{}").json()).contains("\"id\":7");
  }
}

record Receipt(long paidBack) {}

record OrderView(long id) {}

// example 1.1
//   ... -> return new Receipt(order);

class Shop {
  // example 1.2
}

class Listing {
  /** Lists orders. */
  // example 2
  //   ... -> return new PageImpl<>(List.of(new OrderView(7)), page, 1);
}
