package dev.tenon.processor.write;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.ScalarKind;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** The schemas of scalars. */
final class ScalarSchemas {
  private static final String MONTH = "(0[1-9]|1[0-2])";
  private static final String DAY = "(0[1-9]|[12][0-9]|3[01])";
  private static final String DATE = "[0-9]{4}-" + MONTH + "-" + DAY;
  private static final String BASE64 = "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?";
  private static final String TIME = "([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?";
  private static final String INTEGER = "-?(0|[1-9][0-9]*)";

  /** Those that have a form of their own, such as a string. */
  private static final String WELL_KNOWN_MESSAGES =
      "com\\.google\\.protobuf\\.(Any|Duration|FieldMask|Struct|Timestamp"
          + "|(Bool|Bytes|Double|Float|U?Int(32|64)|List|String)?Value)";

  private ScalarSchemas() {}

  static Map<String, Object> of(ScalarKind kind, Direction direction) {
    Map<String, Object> schema = new LinkedHashMap<>();
    if (!kind.isAnyJson()) {
      schema.put("type", kind.jsonType());
    }
    switch (kind) {
      case UUID -> schema.put("format", "uuid");
      // Results keep these too: a plan is checked by them, so that a date cannot feed a number.
      case LOCAL_DATE -> schema.put("format", "date");
      case OFFSET_TIME -> schema.put("format", "time");
      case INSTANT, OFFSET_DATE_TIME -> schema.put("format", "date-time");
      case MEDIA -> schema.put("format", "media");
      case BYTES -> schema.put("contentEncoding", "base64");
      default -> {}
    }
    if (direction == Direction.INPUT) {
      narrow(kind, schema);
    }
    return schema;
  }

  /**
   * The schema of a protobuf message, which the runtime fills in.
   *
   * @param code makes Java code a part of the schema
   */
  static Map<String, Object> ofMessage(
      TypeName type, Direction direction, Function<String, Object> code) {
    boolean isInput = direction == Direction.INPUT;
    String call = "dev.tenon.tool.json.MessageSchemas.%s(%s.getDefaultInstance(), " + isInput + ")";
    Map<String, Object> schema = new LinkedHashMap<>();
    if (type.toString().matches(WELL_KNOWN_MESSAGES)) {
      schema.put("anyOf", List.of(code.apply(call.formatted("schema", type))));
      return schema;
    }
    schema.put("type", "object");
    schema.put("properties", code.apply(call.formatted("properties", type)));
    if (isInput) {
      schema.put("additionalProperties", false);
    }
    return schema;
  }

  /** The schema of a map's key that is read as a number or a boolean. */
  static Map<String, Object> ofKey(ScalarKind kind) {
    Map<String, Object> schema = new LinkedHashMap<>();
    switch (kind.jsonType()) {
      case "integer" -> schema.put("pattern", "^" + INTEGER + "$");
      case "number" -> schema.put("pattern", "^" + INTEGER + "(\\.[0-9]+)?([eE][-+]?[0-9]+)?$");
      case "boolean" -> schema.put("enum", List.of("true", "false"));
      default -> {}
    }
    return schema;
  }

  /** What guides a model, but does not hold for every value that Java could write. */
  private static void narrow(ScalarKind kind, Map<String, Object> schema) {
    switch (kind) {
      case BYTE, SHORT, YEAR -> {
        schema.put("minimum", kind.minimum().orElseThrow());
        schema.put("maximum", kind.maximum().orElseThrow());
      }
      case CHAR -> {
        schema.put("minLength", 1);
        schema.put("maxLength", 1);
      }
      case ZONED_DATE_TIME -> schema.put("format", "date-time"); // A result adds its zone.
      case MOMENT ->
          schema.put(
              "description", "a time such as 2030-01-31T09:30:00Z, or a day such as 2030-01-31");
      case PATH -> schema.put("minLength", 1);
      case URI -> schema.put("format", "uri");
      case BYTES -> schema.put("pattern", "^" + BASE64 + "$");
      case DURATION -> {
        schema.put("format", "duration");
        schema.put("pattern", "^P([0-9]+[WD]|([0-9]+D)?T([0-9]+H)?([0-9]+M)?([0-9]+S)?)$");
      }
      case PERIOD -> {
        schema.put("format", "duration");
        schema.put("pattern", "^P([0-9]+W|([0-9]+Y)?([0-9]+M)?([0-9]+D)?)$");
      }
      case LOCAL_TIME -> schema.put("pattern", "^" + TIME + "$");
      case LOCAL_DATE_TIME -> schema.put("pattern", "^" + DATE + "T" + TIME + "$");
      case YEAR_MONTH -> schema.put("pattern", "^[0-9]{4}-" + MONTH + "$");
      case MONTH_DAY -> schema.put("pattern", "^--" + MONTH + "-" + DAY + "$");
      case ZONE_OFFSET -> schema.put("pattern", "^(Z|[-+](0[0-9]|1[0-7]):[0-5][0-9])$");
      case CURRENCY -> schema.put("pattern", "^[A-Z]{3}$");
      case LOCALE -> {
        schema.put("description", "a language tag such as en-US");
        schema.put("pattern", "^[a-z]{2,3}(-[A-Z][a-z]{3})?(-([A-Z]{2}|[0-9]{3}))?$");
      }
      case MEDIA -> schema.put("description", "a file, by its whole reference");
      case ZONE_ID -> schema.put("description", "a time zone such as Europe/Paris");
      default -> {}
    }
  }
}
