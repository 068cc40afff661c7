package lazy;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tenon.annotations.Tool;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;

/** Entities whose relations are all lazy, and tools that return them with the session still open. */
public class Shop implements AutoCloseable {
  @Entity
  public static class Customer {
    @Id int id;
    String name = "ada";

    @OneToMany(mappedBy = "customer")
    List<Sale> sales = new ArrayList<>();

    @ElementCollection Map<String, String> notes = new HashMap<>();

    public int getId() { return id; }
    public String getName() { return name; }
    public List<Sale> getSales() { return List.copyOf(sales); }
    List<Sale> lazySales() { return sales; }
    public Map<String, String> getNotes() { return notes; }
    public List<Sale> getOpenSales() { return sales.stream().filter(sale -> sale.id > 10).toList(); }
  }

  @Entity
  public static class Member extends Customer {
    int points = 5;

    @ManyToOne(fetch = FetchType.LAZY)
    Customer sponsor;

    public int getPoints() { return points; }
    public Customer getSponsor() { return sponsor; }
  }

  @Entity
  public static class Sale {
    @Id int id;

    @ManyToOne(fetch = FetchType.LAZY)
    Customer customer;

    @ManyToOne(fetch = FetchType.LAZY)
    Payment payment;

    public int getId() { return id; }
    public Customer getCustomer() { return customer; }
    public Payment getPayment() { return payment; }
  }

  @Entity
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes(@JsonSubTypes.Type(value = Cash.class, name = "cash"))
  public abstract static class Payment {
    @Id int id;

    public int getId() { return id; }
  }

  @Entity
  public static class Cash extends Payment {
    int cents = 250;

    public int getCents() { return cents; }
  }

  @Entity
  public static class Step {
    @Id int id;

    @ManyToOne(fetch = FetchType.LAZY)
    Step next;

    int size = 1;

    public int getId() { return id; }
    public int getSize() { return size; }
    public Integer getAhead() { return next == null ? null : next.getSize(); }
    public Step getNext() { return next; }
  }

  public static class Page {
    public List<Sale> sales;
    public Customer customer;
  }

  private final SessionFactory database;
  private final boolean closesEarly;
  private Session session;

  public Shop(boolean closesEarly) {
    this.closesEarly = closesEarly;
    database =
        new Configuration()
            .addAnnotatedClasses(
                Customer.class, Member.class, Sale.class, Payment.class, Cash.class, Step.class)
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:" + UUID.randomUUID())
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .setProperty("hibernate.generate_statistics", "true")
            .setProperty("jakarta.persistence.validation.mode", "none")
            .buildSessionFactory();
    database.inTransaction(Shop::fill);
  }

  private static void fill(Session session) {
    Customer sponsor = new Customer();
    sponsor.id = 1;
    Member member = new Member();
    member.id = 2;
    member.sponsor = sponsor;
    Cash cash = new Cash();
    cash.id = 3;
    Sale sale = new Sale();
    sale.id = 11;
    sale.customer = member;
    sale.payment = cash;
    List.of(sponsor, member, cash, sale).forEach(session::persist);
    Step next = null;
    for (int id = 30; id > 0; id--) {
      Step step = new Step();
      step.id = id;
      step.next = next;
      session.persist(step);
      next = step;
    }
  }

  @Tool("A sale with nothing loaded.")
  public Sale sale() {
    return done(open().find(Sale.class, 11));
  }

  @Tool("A sale whose proxies have been loaded.")
  public Sale fullSale() {
    Sale sale = open().find(Sale.class, 11);
    Hibernate.initialize(sale.getCustomer());
    Hibernate.initialize(sale.getPayment());
    return done(sale);
  }

  @Tool("A customer with the sales loaded, through a proxy.")
  public Customer customer() {
    Customer customer = open().getReference(Customer.class, 2);
    customer.getSales();
    return done(customer);
  }

  @Tool("A plain bean that holds what is not loaded.")
  public Page page() {
    Page page = new Page();
    page.customer = open().getReference(Customer.class, 1);
    page.sales = session.find(Member.class, 2).lazySales();
    return done(page);
  }

  @Tool("The head of a chain, each of whose links loads the next.")
  public Step step() {
    return done(open().find(Step.class, 1));
  }

  @Tool("A proxy, and no more.")
  public Sale reference() {
    return done(open().getReference(Sale.class, 11));
  }

  @Tool("What another tool gives, with no declared type.")
  public Object loose(String tool) throws ReflectiveOperationException {
    return Shop.class.getMethod(tool).invoke(this);
  }

  @Tool("How many statements were run since the last tool returned.")
  public long statements() {
    return database.getStatistics().getPrepareStatementCount();
  }

  private Session open() {
    if (session != null) {
      session.close();
    }
    session = database.openSession();
    return session;
  }

  private <T> T done(T result) {
    if (closesEarly) {
      session.close();
    }
    database.getStatistics().clear();
    return result;
  }

  @Override
  public void close() {
    session.close();
    database.close();
  }
}
