package dev.tenon.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What results may hold, where that takes more than a line of {@code results.cases}. */
class ResultsTest {
  private static final List<String> SECRETS =
      declarations(
          "String password passwordHash password_hash PASSWORD passwordhash hashedPassword password2"
              + " encryptedPassword passwd userPwd passwordSha256 passphrase salt clientSecret token"
              + " accessToken refresh_token authtoken tokenHash resetToken jwt apiKey APIKey api_key"
              + " secretKey privateKeyPem awsSecretAccessKey credentials creditCard cardNumber"
              + " creditCardNumber card_no ccNum cvv cvv2 CVC ssn customerSSN socialSecurityNumber"
              + " pinCode otp securityAnswer",
          "int pin cardCvv",
          "long cardNum",
          "byte[] passwordSalt",
          "char[] newPassword",
          "List<String> recoveryCodes accessTokens",
          "Optional<String> sessionToken");
  private static final List<String> HARMLESS =
      declarations(
          "String nextPageToken pageToken continuationToken nextToken tokenType passwordPolicy key"
              + " secretary passenger passport boardingPass spin shipping basalt className hash"
              + " publicKey apiKeyId accessKeyId cardType maskedCardNumber scorecardNumber number",
          "int maxTokens inputTokens totalTokens tokenCount passwordLength",
          "double timeToFirstToken saltGrams",
          "boolean hasPassword secret showPassword",
          "Boolean usesToken",
          "Instant passwordChangedAt lastPassword",
          "DayOfWeek secretValue",
          "List<String> tokens");

  @TempDir Path folder;

  @Test
  void theProcessorAndTheRuntimeKnowTheSameSecrets() throws Exception {
    String fields =
        Stream.concat(SECRETS.stream(), HARMLESS.stream())
            .map(field -> "public " + field + ";")
            .collect(joining(" ", "public static class Row { ", " }"));
    String others =
        " public record CreditCard(String number, String holder) {}"
            + " public record Token(String value) {}"
            + " public static class BankCard { public String number = \"4\"; }"
            + " public static class Visa extends BankCard {}"
            + " public record All(Row row, CreditCard card, Token word, Visa visa) {}";
    String all =
        " all() { return new All(new Row(), new CreditCard(\"4\", \"a\"), new Token(\"b\"), new Visa()); }";

    String printed = build("typed", fields + others + " @Tool(\"d\") All" + all).run();
    Toolset tools = toolset("loose", fields + others + " @Tool(\"d\") Object" + all);

    assertThat(Pattern.compile("result] (\\S+)").matcher(printed).results().map(it -> it.group(1)))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    SECRETS.stream().map(field -> "Row." + nameOf(field)),
                    Stream.of("CreditCard.number", "Visa.number"))
                .toList());
    JsonNode written = Json.parse(tools.call("all", "{}").json());
    assertThat(written.get("row").fieldNames())
        .toIterable()
        .containsExactlyElementsOf(HARMLESS.stream().map(ResultsTest::nameOf).toList());
    assertThat(written.get("card")).hasToString("{\"holder\":\"a\"}");
    assertThat(written.get("visa")).isEmpty();
    assertThat(written.get("word")).hasToString("{\"value\":\"b\"}");
  }

  @Test
  void aGraphInWhichAllKnowAllStaysSmallAndEachResultHasEveryone() throws Exception {
    Toolset tools =
        toolset(
            "graph",
            """
            public static class Person { public int id; public List<Person> friends; }
            @Tool("d") List<Person> typed() {
              List<Person> all = new ArrayList<>();
              while (all.size() < 20) {
                Person one = new Person();
                one.id = all.size();
                one.friends = all;
                all.add(one);
              }
              return all;
            }
            @Tool("d") Object loose() { return typed(); }
            """);
    Schema person =
        Schema.parse(tools.spec("typed").orElseThrow().outputSchema()).items().orElseThrow();

    String json = tools.call("typed", "{}").json();

    assertThat(person.property("friends")).isPresent();
    assertThat(person.property("freinds")).as("a plan's slip is still found").isEmpty();
    assertThat(json).hasSizeLessThan(200_000).isEqualTo(tools.call("loose", "{}").json());
    assertThat(Json.parse(json))
        .hasSize(20)
        .allSatisfy(one -> assertThat(one.findValuesAsText("id").stream().distinct()).hasSize(20));
  }

  private Toolset toolset(String name, String body) throws Exception {
    return build(name, body).succeed().toolset(name + ".SubjectToolset");
  }

  private Build build(String name, String body) {
    Case one = new Case(name, name, List.of(body), List.of());
    return new Build(folder.resolve(name)).source(one.className(), one.source());
  }

  /** Each line is a type, and the names of the fields that have it. */
  private static List<String> declarations(String... lines) {
    List<String> fields = new ArrayList<>();
    for (String line : lines) {
      String[] words = line.split(" ", -1);
      Stream.of(words).skip(1).forEach(name -> fields.add(words[0] + " " + name));
    }
    return fields;
  }

  private static String nameOf(String field) {
    return field.substring(field.indexOf(' ') + 1);
  }
}
