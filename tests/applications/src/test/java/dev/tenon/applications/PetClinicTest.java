package dev.tenon.applications;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.springframework.core.NestedExceptionUtils.getMostSpecificCause;
import static org.springframework.util.StringUtils.uncapitalize;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.spring.Agents;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ClassUtils;

/** Spring PetClinic on H2, with {@code @Tool} on its two services and seven repositories. */
@Tag("wide")
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"jdbc", "jpa", "spring-data-jpa"})
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PetClinicTest {
  private static final String ROOT = "org.springframework.samples.petclinic";
  private static final List<String> TOOL_TYPES =
      List.of(
          ROOT + ".service.ClinicService",
          ROOT + ".service.UserService",
          ROOT + ".repository.OwnerRepository",
          ROOT + ".repository.PetRepository",
          ROOT + ".repository.PetTypeRepository",
          ROOT + ".repository.SpecialtyRepository",
          ROOT + ".repository.UserRepository",
          ROOT + ".repository.VetRepository",
          ROOT + ".repository.VisitRepository");
  private static final String PASSWORD = "open-sesame";
  private static final String ANN =
      "{user: {username: 'ann', password: '%s', enabled: true, roles: [{name: 'VET'}]}}"
          .formatted(PASSWORD);

  @TempDir static Path folder;
  @AutoClose static URLClassLoader classes;
  private static Application clinic;
  private static Database database;

  @Parameter String profile;

  @EnableAutoConfiguration
  @AutoConfigurationPackage(basePackages = ROOT)
  @ComponentScan(ROOT)
  static class Wiring {}

  /** What an action does to the sample rows, and the root cause of its failure if it has one. */
  private record Effect(List<String> changes, List<String> failure) {
    static Effect of(Runnable action) {
      database.reset();
      List<String> failure = new ArrayList<>();
      List<String> changes =
          database.changesBy(
              () ->
                  Optional.ofNullable(catchThrowable(action::run))
                      .ifPresent(thrown -> failure.add(getMostSpecificCause(thrown).toString())));
      return new Effect(changes, failure);
    }
  }

  @BeforeAll
  static void compile() throws IOException {
    Sources sources = new Sources("petclinic", folder);
    for (String type : TOOL_TYPES) {
      sources.markType(ClassUtils.getShortName(type), "");
    }
    classes = sources.compile("warning: [tenon:ignored-constraint] @Digits is not enforced");
  }

  @BeforeParameterizedClassInvocation
  static void start(String profile) {
    clinic =
        new Application(
            classes,
            Wiring.class,
            TOOL_TYPES,
            List.of(PASSWORD, "$2a$10$"),
            "spring.profiles.active=" + profile,
            "spring.datasource.url=jdbc:h2:mem:" + profile,
            "spring.jpa.hibernate.ddl-auto=none");
    database = clinic.database("db/h2/schema.sql", "db/h2/data.sql");
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    clinic.close();
  }

  @BeforeEach
  void reset() {
    database.reset();
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/petclinic-finders.csv", delimiter = '|')
  void aFinderGivesWhatJavaGetsAndTheSaversTakeIt(
      String tool, String arguments, String java, int count, String entity) {
    JsonNode expected = Json.expectedOf(clinic.java(java), Set.of());
    assertThat(itemsOf(expected)).hasSize(count);
    JsonNode found = clinic.call(tool, arguments);

    assertThat(found).isEqualTo(expected);
    for (String saver : tools("save", entity)) {
      assertThat(database.changesBy(() -> itemsOf(found).forEach(row -> send(saver, entity, row))))
          .as(saver)
          .isEmpty();
    }
  }

  @Test
  void aRowThatIsNotThereIsNull() {
    assertThat(clinic.call("ClinicService_findPetById", "{id: 99}").isNull()).isTrue();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Specialty | {id: null, name: 'oncology'} | +specialties(4, oncology)
          Specialty | {name: 'oncology'}           | +specialties(4, oncology)
          PetType   | {id: null, name: 'ferret'}   | +types(7, ferret)
          Vet       | {id: null, firstName: 'Ada', lastName: 'Berg', specialties: [{id: 2, name: 'surgery'}]} \
                    | +vet_specialties(7, 2); +vets(7, Ada, Berg)
          Owner     | {id: null, firstName: 'Ada', lastName: 'Berg', address: '1 Elm St.', city: 'Oslo', \
                       telephone: '0123456789', pets: []} \
                    | +owners(11, Ada, Berg, 1 Elm St., Oslo, 0123456789)
          """)
  void aRowWithNoIdIsAdded(String entity, String row, String changes) {
    assertSaversChange(entity, Json.parse(row), changes);
  }

  @Test
  void aVisitIsAddedToAPetThatAFinderGave() {
    ObjectNode visit = (ObjectNode) Json.parse("{id: null, date: '2030-01-31', description: 'x'}");

    assertSaversChange("Visit", visit.set("pet", find("Pet", 7)), "+visits(5, 7, 2030-01-31, x)");
  }

  @Test
  void aPetIsAddedToAnOwnerThatAFinderGave() {
    ObjectNode pet = newPet().set("owner", find("Owner", 6));

    assertThat(database.changesBy(() -> send("ClinicService_savePet", "Pet", pet)))
        .containsExactly("+pets(14, Rex, 2030-01-31, 1, 6)");
  }

  @Test
  void aPetIsAddedToAnOwnerThatIsOnlyAnId() {
    ObjectNode pet = newPet().put("owner", 6);

    assertThat(database.changesBy(() -> send("ClinicService_savePet", "Pet", pet)))
        .containsExactly("+pets(14, Rex, 2030-01-31, 1, 6)");
  }

  @Test
  void aPetIsAddedThroughItsOwner() {
    assumeFalse(profile.equals("jdbc"), "Only JPA cascades.");
    ObjectNode owner = find("Owner", 6);
    owner.withArray("pets").add(newPet().putNull("owner"));

    assertSaversChange("Owner", owner, "+pets(14, Rex, 2030-01-31, 1, 6)");
  }

  @Test
  void aPlanPassesWhatOneToolFindsToAnother() {
    String plan =
        """
        {steps: [{id: 'E1', tool: 'findOwnerById', input: {id: 6}},
                 {id: 'E2', tool: 'saveOwner', input: {owner: '#E1'}},
                 {id: 'E3', tool: 'findPetById', input: {id: '#E1.pets[0].id'}},
                 {id: 'E4', tool: 'savePet', input: {pet: '#E3'}},
                 {id: 'E5', tool: 'saveVisit',
                  input: {visit: {date: '2030-01-31', description: '#E3.owner.city', pet: '#E3'}}}]}
        """;
    Agent agent =
        ReWooAgent.builder(ScriptedModel.saying(Json.parse(plan).toString(), "Booked."))
            .tools(clinic.bean(Agents.class).tools())
            .build();

    assertThat(database.changesBy(() -> assertThatRun(agent.run("Book Max")).answered("Booked.")))
        .containsExactly("+visits(5, 8, 2030-01-31, Monona)");
  }

  @Test
  void aRepositoryOutsideATransactionDoesWhatItDoesFromJava() {
    String java =
        "{#vet = #VetRepository.findById(1), #vet.firstName = 'Jim', #VetRepository.save(#vet)}";
    JsonNode vet = Json.object("vet", find("Vet", 1).put("firstName", "Jim"));

    Effect effect = Effect.of(() -> clinic.call("VetRepository_save", vet));

    assertThat(effect).isEqualTo(Effect.of(() -> clinic.java(java)));
    assertThat(effect.failure()).hasSize(profile.equals("jpa") ? 1 : 0);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Owner     | 6 | city        | Monona      | owners(6, Jean, Coleman, 105 N. Lake St., Monona, 6085552654)
          Pet       | 7 | name        | Samantha    | pets(7, Samantha, 2012-09-04, 1, 6)
          Visit     | 1 | description | rabies shot | visits(1, 7, 2013-01-01, rabies shot)
          Vet       | 3 | lastName    | Douglas     | vets(3, Linda, Douglas)
          PetType   | 1 | name        | cat         | types(1, cat)
          Specialty | 2 | name        | surgery     | specialties(2, surgery)
          """)
  void aChangeChangesOnlyWhatItSays(
      String entity, int id, String property, String old, String row) {
    JsonNode changed = find(entity, id).put(property, "Other");

    assertSaversChange(entity, changed, "-" + row + "; +" + row.replace(old, "Other"));
  }

  @Test
  void aChangeDeepInAGraphIsStoredAsFromJava() {
    String java =
        """
        {#owner = #ClinicService.findOwnerById(6),
         #owner.pets[0].visits[0].description = 'x',
         #ClinicService.saveOwner(#owner)}
        """;
    ObjectNode owner = find("Owner", 6);
    owner.withObject("/pets/0/visits/0").put("description", "x");

    Effect effect = Effect.of(() -> send("ClinicService_saveOwner", "Owner", owner));

    assertThat(effect).isEqualTo(Effect.of(() -> clinic.java(java)));
    assertThat(effect.changes()).hasSize(profile.equals("jdbc") ? 0 : 2); // Only JPA cascades.
  }

  @Test
  void aListLosesOnlyTheElementThatWasTakenOut() {
    ObjectNode vet = find("Vet", 3);
    ((ArrayNode) vet.get("specialties")).remove(0);

    assertSaversChange("Vet", vet, "-vet_specialties(3, 3)");
  }

  /**
   * The numbers of rows differ by the application's own faults. JPA cannot delete an owner of pets,
   * since that cascades to their types. In "jpa", a deleted visit is put back by its pet.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "Owner,     6, 7, 0, 0",
    "Pet,       7, 3, 3, 3",
    "Visit,     1, 1, 0, 1",
    "Vet,       3, 3, 3, 3",
    "PetType,   6, 2, 2, 2",
    "Specialty, 3, 2, 2, 2"
  })
  void aDeletionDoesWhatItDoesFromJava(String entity, int id, int jdbc, int jpa, int springData) {
    String java = "#ClinicService.delete%1$s(#ClinicService.find%1$sById(%2$d))";
    Effect fromJava = Effect.of(() -> clinic.java(java.formatted(entity, id)));
    assertThat(fromJava.changes())
        .hasSize(Map.of("jdbc", jdbc, "jpa", jpa, "spring-data-jpa", springData).get(profile));

    for (String tool : tools("delete", entity)) {
      assertThat(Effect.of(() -> send(tool, entity, find(entity, id))))
          .as(tool)
          .isEqualTo(fromJava);
    }
  }

  @Test
  void anOwnerWithNoPetsIsDeleted() {
    for (String tool : tools("delete", "Owner")) {
      database.reset();
      send("ClinicService_deletePet", "Pet", find("Pet", 1));

      assertThat(database.changesBy(() -> send(tool, "Owner", find("Owner", 1))))
          .containsExactly("-owners(1, George, Franklin, 110 W. Liberty St., Madison, 6085551023)");
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {telephone: '555'} | telephone
          {lastName: null}   | lastName
          {citty: 'Oslo'}    | citty
          {pets: null}       | pets
          """)
  void aWrongOwnerIsRefused(String mistake, String word) {
    ObjectNode owner = find("Owner", 6).setAll((ObjectNode) Json.parse(mistake));

    assertRefused("ClinicService_saveOwner", Json.object("owner", owner), word);
  }

  @Test
  void anOwnerWhosePetsAreNotStatedIsRefused() {
    assertRefused(
        "ClinicService_saveOwner", Json.object("owner", find("Owner", 6).without("pets")), "pets");
  }

  @Test
  void aUserIsStoredWithThePassword() {
    assertThat(database.changesBy(() -> clinic.call("UserService_saveUser", ANN)))
        .containsExactly("+roles(4, ann, ROLE_VET)", "+users(ann, open-sesame, true)");
  }

  @Test
  void aUserIsNotStoredWithoutAPassword() {
    assertRefused(
        "UserService_saveUser",
        "{user: {username: 'admin', enabled: true, roles: [{name: 'VET'}]}}",
        "password");
  }

  @Test
  void theRepositoryStoresAUser() {
    JsonNode ann = ((ObjectNode) Json.parse(ANN).get("user")).set("roles", Json.parse("[]"));

    assertThat(database.changesBy(() -> send("UserRepository_save", "User", ann)))
        .containsExactly("+users(ann, open-sesame, true)");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void everyMethodIsAToolAndWasCalled() {
    assertThat(clinic.toolNames()).hasSize(65);
    assertThat(clinic.untriedTools()).isEmpty();
  }

  private static void assertSaversChange(String entity, JsonNode row, String changes) {
    for (String saver : tools("save", entity)) {
      database.reset();
      assertThat(database.changesBy(() -> send(saver, entity, row)))
          .as(saver)
          .containsExactly(changes.split("; "));
    }
  }

  private static void assertRefused(String tool, Object arguments, String word) {
    ToolResult result = clinic.attempt(tool, arguments);

    assertThat(result.failure()).as(result.text()).contains(ToolResult.Failure.BAD_ARGUMENTS);
    assertThat(result.text()).contains(word);
  }

  /** The service's tool and the repository's. */
  private static List<String> tools(String verb, String entity) {
    return List.of("ClinicService_" + verb + entity, entity + "Repository_" + verb);
  }

  private static ObjectNode find(String entity, int id) {
    return (ObjectNode) clinic.call(entity + "Repository_findById", "{id: " + id + "}");
  }

  private static ObjectNode newPet() {
    return (ObjectNode)
        Json.parse(
            "{id: null, name: 'Rex', birthDate: '2030-01-31', type: {id: 1, name: 'cat'}, visits: []}");
  }

  /** The repositories of the profile "jpa" write only in their caller's transaction. */
  private static void send(String tool, String entity, JsonNode row) {
    Runnable call = () -> clinic.call(tool, Json.object(uncapitalize(entity), row));
    if (tool.contains("Repository")) {
      clinic.bean(TransactionTemplate.class).executeWithoutResult(status -> call.run());
    } else {
      call.run();
    }
  }

  private static List<JsonNode> itemsOf(JsonNode found) {
    JsonNode items = found.has("content") ? found.get("content") : found;
    return items.isArray() ? items.valueStream().toList() : List.of(items);
  }
}
