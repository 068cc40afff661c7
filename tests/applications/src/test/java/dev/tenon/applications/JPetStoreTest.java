package dev.tenon.applications;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.tool.ToolResult;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.apache.ibatis.cache.Cache;
import org.apache.ibatis.io.Resources;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.mybatis.spring.SqlSessionFactoryBean;
import org.mybatis.spring.annotation.MapperScan;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.util.ClassUtils;

/** JPetStore on MyBatis and HSQLDB, with {@code @Tool} on its three services and seven mappers. */
@Tag("wide")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class JPetStoreTest {
  private static final String ROOT = "org.mybatis.jpetstore";
  private static final List<String> TOOL_TYPES =
      List.of(
          ROOT + ".service.AccountService",
          ROOT + ".service.CatalogService",
          ROOT + ".service.OrderService",
          ROOT + ".mapper.AccountMapper",
          ROOT + ".mapper.CategoryMapper",
          ROOT + ".mapper.ItemMapper",
          ROOT + ".mapper.LineItemMapper",
          ROOT + ".mapper.OrderMapper",
          ROOT + ".mapper.ProductMapper",
          ROOT + ".mapper.SequenceMapper");
  private static final String HIDE_PASSWORD = "hide = \"Account.password\"";
  private static final String SHOW_PASSWORD = "show = \"Account.password\"";
  private static final String HIDE_CARD = "hide = \"Order.creditCard\"";
  private static final String SHOW_CARD = "show = \"Order.creditCard\"";
  private static final String PASSWORD = "open-sesame";
  private static final String CARD = "999 9999 9999 9999";

  /** Places order 1000 as the shop's pages do. */
  private static final String CHECK_OUT =
      """
      {#cart = new org.mybatis.jpetstore.domain.Cart(),
       #cart.addItem(#CatalogService.getItem('EST-1'), true),
       #cart.addItem(#CatalogService.getItem('EST-2'), true),
       #order = new org.mybatis.jpetstore.domain.Order(),
       #order.initOrder(#AccountService.getAccount('ACID'), #cart),
       #order.orderDate = T(java.time.LocalDateTime).of(2030, 1, 31, 0, 0),
       #OrderService.insertOrder(#order)}
      """;

  private static final String ADDRESS =
      "901 San Antonio Road, MS UCUP02-206, Palo Alto, CA, 94303, USA";
  private static final String ACCOUNT =
      "account(%s, acid@yourdomain.com, ABC, XYX, OK, " + ADDRESS + ", 555-555-5555)";
  private static final String SECOND_ORDER =
      "+orders(1001, ACID, 2030-01-31, %s, %s, UPS, 33.00, ABC, XYX, ABC, XYX, %s, 12/03, Visa, CA)"
          .formatted(ADDRESS, ADDRESS, CARD);

  @TempDir static Path folder;
  @AutoClose static URLClassLoader classes;
  @AutoClose static Application store;
  private static Database database;

  @EnableAutoConfiguration(exclude = HibernateJpaAutoConfiguration.class)
  @ComponentScan(ROOT + ".service")
  @MapperScan(ROOT + ".mapper")
  static class Wiring {
    @Bean
    SqlSessionFactoryBean sqlSessionFactory(DataSource source) {
      SqlSessionFactoryBean factory = new SqlSessionFactoryBean();
      factory.setDataSource(source);
      factory.setTypeAliasesPackage(ROOT + ".domain");
      return factory;
    }
  }

  @BeforeAll
  static void start() throws IOException {
    Sources sources = new Sources("jpetstore", folder);
    markTypes(sources);
    markSavers(sources);
    classes = sources.compile();
    Resources.setDefaultClassLoader(classes); // MyBatis reads its caches with this.
    store =
        new Application(
            classes,
            Wiring.class,
            TOOL_TYPES,
            List.of(PASSWORD, CARD),
            "spring.datasource.url=jdbc:hsqldb:mem:jpetstore",
            "spring.data.jpa.repositories.enabled=false");
    database =
        store.database(
            "database/jpetstore-hsqldb-schema.sql", "database/jpetstore-hsqldb-dataload.sql");
  }

  private static void markTypes(Sources sources) throws IOException {
    for (String name : TOOL_TYPES) {
      String type = ClassUtils.getShortName(name);
      sources.markType(
          type,
          type.startsWith("Account") ? HIDE_PASSWORD : type.startsWith("Order") ? HIDE_CARD : "");
    }
  }

  /** A saver that stores the secret asks for it. The others do no harm with a null. */
  private static void markSavers(Sources sources) throws IOException {
    sources.markVoidMethods("AccountService", SHOW_PASSWORD, "insertAccount");
    sources.markVoidMethods("AccountService", HIDE_PASSWORD, "updateAccount");
    sources.markVoidMethods("AccountMapper", SHOW_PASSWORD, "insertSignon", "updateSignon");
    sources.markVoidMethods(
        "AccountMapper",
        HIDE_PASSWORD,
        "insertAccount",
        "insertProfile",
        "updateAccount",
        "updateProfile");
    sources.markVoidMethods("OrderService", SHOW_CARD, "insertOrder");
    sources.markVoidMethods("OrderMapper", SHOW_CARD, "insertOrder");
    sources.markVoidMethods("OrderMapper", HIDE_CARD, "insertOrderStatus");
  }

  @BeforeEach
  void reset() {
    database.reset();
    store.bean(SqlSessionFactory.class).getConfiguration().getCaches().forEach(Cache::clear);
    store.java(CHECK_OUT);
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/jpetstore-finders.csv", delimiter = '|')
  void aFinderGivesWhatJavaGetsApartFromSecrets(
      String tool, String arguments, String java, String part) {
    JsonNode expected = Json.expectedOf(store.java(java), Set.of("password", "creditCard"));
    assertThat(expected.toString()).contains(part);

    assertThat(store.call(tool, arguments)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "AccountService_updateAccount",
    "AccountMapper_updateAccount",
    "AccountMapper_updateProfile"
  })
  void anAccountThatWasFoundIsSavedAsItWas(String saver) {
    assertThat(changesBy(saver, "account", account())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"AccountService_updateAccount", "AccountMapper_updateAccount"})
  void aChangeOfAddressChangesNothingElse(String saver) {
    String row = ACCOUNT.formatted("ACID");

    assertThat(changesBy(saver, "account", account().put("city", "Oslo")))
        .containsExactly("-" + row, "+" + row.replace("Palo Alto", "Oslo"));
  }

  @ParameterizedTest
  @CsvSource({"AccountService_updateAccount", "AccountMapper_updateProfile"})
  void aChangeOfProfileChangesNothingElse(String saver) {
    assertThat(changesBy(saver, "account", account().put("listOption", false)))
        .containsExactly(
            "-profile(ACID, english, CATS, 1, 1)", "+profile(ACID, english, CATS, 0, 1)");
  }

  @Test
  void aPasswordIsChanged() {
    assertThat(
            changesBy("AccountMapper_updateSignon", "account", account().put("password", PASSWORD)))
        .containsExactly("-signon(ACID, ACID)", "+signon(ACID, open-sesame)");
  }

  @Test
  void theServiceAddsAnAccount() {
    ObjectNode ann = account().put("username", "ann").put("password", PASSWORD);

    assertThat(changesBy("AccountService_insertAccount", "account", ann))
        .containsExactly(
            "+" + ACCOUNT.formatted("ann"),
            "+profile(ann, english, CATS, 1, 1)",
            "+signon(ann, open-sesame)");
    assertThat(store.call("AccountService_getAccount_username", "{username: 'ann'}"))
        .isEqualTo(ann.without("password"));
  }

  @Test
  void theMapperAddsAnAccountTableByTable() {
    ObjectNode ann = account().put("username", "ann");

    assertThat(changesBy("AccountMapper_insertAccount", "account", ann))
        .containsExactly("+" + ACCOUNT.formatted("ann"));
    assertThat(changesBy("AccountMapper_insertProfile", "account", ann))
        .containsExactly("+profile(ann, english, CATS, 1, 1)");
    assertThat(changesBy("AccountMapper_insertSignon", "account", ann.put("password", PASSWORD)))
        .containsExactly("+signon(ann, open-sesame)");
  }

  @Test
  void anOrderThatWasFoundIsPlacedAgain() {
    assertThat(changesBy("OrderService_insertOrder", "order", order().put("creditCard", CARD)))
        .containsExactly(
            "-inventory(EST-1, 9999)",
            "-inventory(EST-2, 9999)",
            "-sequence(ordernum, 1001)",
            "+inventory(EST-1, 9998)",
            "+inventory(EST-2, 9998)",
            "+lineitem(1001, 1, EST-1, 1, 16.50)",
            "+lineitem(1001, 2, EST-2, 1, 16.50)",
            SECOND_ORDER,
            "+orderstatus(1001, 1001, 2030-01-31, P)",
            "+sequence(ordernum, 1002)");
  }

  @Test
  void theMappersAddAnOrderTableByTable() {
    ObjectNode order = (ObjectNode) store.call("OrderMapper_getOrder", "{orderId: 1000}");
    ObjectNode line =
        (ObjectNode) store.call("LineItemMapper_getLineItemsByOrderId", "{orderId: 1000}").get(0);

    assertThat(changesBy("OrderMapper_insertOrderStatus", "order", order.put("orderId", 1001)))
        .containsExactly("+orderstatus(1001, 1001, 2030-01-31, P)");
    assertThat(changesBy("OrderMapper_insertOrder", "order", order.put("creditCard", CARD)))
        .containsExactly(SECOND_ORDER);
    assertThat(changesBy("LineItemMapper_insertLineItem", "lineItem", line.put("orderId", 1001)))
        .containsExactly("+lineitem(1001, 1, EST-1, 1, 16.50)");
  }

  @ParameterizedTest
  @CsvSource({
    "AccountService_insertAccount, account, password",
    "AccountMapper_insertSignon, account, password",
    "AccountMapper_updateSignon, account, password",
    "OrderService_insertOrder, order, creditCard",
    "OrderMapper_insertOrder, order, creditCard"
  })
  void aSaverOfASecretDoesNotRunWithoutIt(String saver, String parameter, String secret) {
    ObjectNode found = parameter.equals("order") ? order() : account();

    for (JsonNode value : List.of(found, found.deepCopy().putNull(secret))) {
      ToolResult result = store.attempt(saver, Json.object(parameter, value));

      assertThat(result.failure()).as(result.text()).contains(ToolResult.Failure.BAD_ARGUMENTS);
      assertThat(result.text()).contains(secret);
    }
  }

  @Test
  void secretsDoNotCompileUntilTheyAreSettled(@TempDir Path copy) throws IOException {
    Sources sources = new Sources("jpetstore", copy);
    sources.markType("AccountService", "");
    sources.markType("OrderService", HIDE_CARD);

    assertThat(sources.diagnostics())
        .anySatisfy(error -> assertThat(error).contains("error", HIDE_PASSWORD))
        .anySatisfy(error -> assertThat(error).contains("error", "insertOrder", SHOW_CARD));
  }

  @Test
  void aDatabaseErrorTellsNoValues() {
    JsonNode again = Json.object("account", account().put("password", PASSWORD));

    ToolResult result = store.attempt("AccountMapper_insertSignon", again);

    assertThat(result.failure()).contains(ToolResult.Failure.FAILED);
    assertThat(result.text()).doesNotContain("ACID", "INSERT");
  }

  @Test
  void stockIsTakenByAMapOfArguments() {
    JsonNode param = Json.parse("{itemId: 'EST-3', increment: 2}");

    assertThat(changesBy("ItemMapper_updateInventoryQuantity", "param", param))
        .containsExactly("-inventory(EST-3, 10000)", "+inventory(EST-3, 9998)");
  }

  @Test
  void aSequenceMovesOnlyWhenTold() {
    assertThat(store.call("OrderService_getNextId", "{name: 'ordernum'}").intValue())
        .isEqualTo(1001);
    ObjectNode sequence =
        (ObjectNode)
            store.call("SequenceMapper_getSequence", "{sequence: {name: 'ordernum', nextId: 0}}");

    assertThat(changesBy("SequenceMapper_updateSequence", "sequence", sequence)).isEmpty();
    assertThat(changesBy("SequenceMapper_updateSequence", "sequence", sequence.put("nextId", 7)))
        .containsExactly("-sequence(ordernum, 1002)", "+sequence(ordernum, 7)");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void everyMethodIsAToolAndWasCalled() {
    assertThat(store.toolNames()).hasSize(41);
    assertThat(store.untriedTools()).isEmpty();
  }

  private static List<String> changesBy(String tool, String parameter, JsonNode value) {
    return database.changesBy(() -> store.call(tool, Json.object(parameter, value)));
  }

  private static ObjectNode account() {
    return (ObjectNode) store.call("AccountService_getAccount_username", "{username: 'ACID'}");
  }

  private static ObjectNode order() {
    return (ObjectNode) store.call("OrderService_getOrder", "{orderId: 1000}");
  }
}
