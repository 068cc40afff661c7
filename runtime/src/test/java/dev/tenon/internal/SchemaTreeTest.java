package dev.tenon.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTreeTest {
  private static final JsonNode NESTED =
      Json.parse(
          """
          {"title":"root","default":{"title":"data"},"additionalProperties":false,
           "properties":{"default":{"title":"property","items":{"title":"item"}}},
           "anyOf":[{"title":"option"},true],"required":["default"]}""");

  @ParameterizedTest
  @CsvSource({
    "#/$defs/a%20b, 1",
    "#/$defs/a+b, 2",
    "#/$defs/a~1b, 3",
    "#/$defs/5%, 4",
    "#/%24defs/5%25, 4",
    "#/$defs/none, ''",
    "other.json#/$defs/a+b, ''",
    "#anchor, ''"
  })
  void followsReferencesWithinTheDocument(String reference, String found) {
    JsonNode root = Json.parse("{\"$defs\":{\"a b\":1,\"a+b\":2,\"a/b\":3,\"5%\":4}}");

    JsonNode target = SchemaTree.target(root, Json.object().put("$ref", reference));

    assertThat(target.asText()).isEqualTo(found);
  }

  @Test
  void visitsSchemasButNotValuesThatLookLikeThem() {
    List<String> titles = new ArrayList<>();

    SchemaTree.visit(NESTED, schema -> titles.add(schema.path("title").asText()));

    assertThat(titles).containsExactly("root", "property", "item", "option");
  }

  @Test
  void mapsOnlyTheSchemasDirectlyInside() {
    assertThat(SchemaTree.map(NESTED, inner -> inner.get("title")))
        .isEqualTo(
            Json.parse(
                """
                {"title":"root","default":{"title":"data"},"additionalProperties":false,
                 "properties":{"default":"property"},
                 "anyOf":["option",true],"required":["default"]}"""));
  }
}
