package dev.tenon.processor.lock;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A part of a schema or a contract in a lock file.
 *
 * @param root what its references are resolved in
 */
record Schema(Map<?, ?> keywords, Map<?, ?> root) {
  /** One JSON type that a value may have, which is "any" for all, and what holds for it. */
  record Form(String type, Schema schema) {}

  private static final int DEEPEST_CHOICE = 4;

  static Schema of(@Nullable Object whole) {
    return new Schema(mapOf(whole), mapOf(whole));
  }

  @Nullable Object get(String keyword) {
    return keywords.get(keyword);
  }

  List<?> list(String keyword) {
    Object value = get(keyword);
    return value == null ? List.of() : value instanceof List<?> list ? list : List.of(value);
  }

  Optional<BigDecimal> number(String keyword) {
    return get(keyword) instanceof BigDecimal number ? Optional.of(number) : Optional.empty();
  }

  Map<?, ?> properties() {
    return mapOf(get("properties"));
  }

  Schema part(@Nullable Object value) {
    return new Schema(mapOf(value), root);
  }

  /** The forms, with references followed and choices spelt out. */
  List<Form> forms() {
    List<Form> forms = new ArrayList<>();
    addForms(forms, 0);
    return forms;
  }

  private void addForms(List<Form> forms, int depth) {
    if (get("$ref") instanceof String reference && depth < DEEPEST_CHOICE) {
      String name = reference.substring(reference.lastIndexOf('/') + 1);
      part(mapOf(root.get("$defs")).get(name)).addForms(forms, depth + 1);
    } else if (keywords.containsKey("anyOf") && depth < DEEPEST_CHOICE) {
      list("anyOf").forEach(choice -> part(choice).addForms(forms, depth + 1));
    } else if (keywords.containsKey("type")) {
      list("type").forEach(type -> forms.add(new Form(type.toString(), this)));
    } else {
      forms.add(new Form("any", this));
    }
  }

  private static Map<?, ?> mapOf(@Nullable Object value) {
    return value instanceof Map<?, ?> map ? map : Map.of();
  }
}
