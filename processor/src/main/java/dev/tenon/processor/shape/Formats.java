package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Codec;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.text.SimpleDateFormat;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code @JsonFormat} of one value. An enum's is left to {@link EnumReader}. */
final class Formats {
  private static final String OLD_TIMES = "java\\.(util\\.(Date|Calendar)|sql\\.(Date|Timestamp))";
  private static final String NEW_TIMES =
      "java\\.time\\.(Instant|Local.*|Offset.*|ZonedDateTime|Year|YearMonth|MonthDay)";

  private final ShapeReader shapes;
  private final JavaType type;
  private final Mark format;
  private final Codecs codecs;
  private final String name;
  private final String shape;
  private final String pattern;

  private Formats(ShapeReader shapes, JavaType type, Mark format, Site site) {
    this.shapes = shapes;
    this.type = type;
    this.format = format;
    this.codecs = new Codecs(shapes, type, site);
    this.name = type.erasure().toString();
    this.shape = format.text("shape", "ANY");
    this.pattern = format.text("pattern", "");
  }

  /** The value's shape, if its format gives it another than its type has. */
  static Optional<Shape> read(ShapeReader shapes, JavaType type, Marks all, Site site) {
    return all.jackson("JsonFormat")
        .filter(format -> !EnumReader.isEnum(type))
        .map(format -> new Formats(shapes, type, format, site).read());
  }

  private @Nullable Shape read() {
    ScalarKind kind = ScalarKind.of(type.name()).orElse(ScalarKind.ANY);
    if (name.matches(OLD_TIMES + "|(java|org\\.joda)\\.time\\..*")) {
      return time();
    } else if (kind == ScalarKind.BOOLEAN && isNumeric()) {
      return codecs.mapped(type.marks(), false, false, ScalarKind.INT, "1 for true, 0 for false");
    } else if ((kind == ScalarKind.BOOLEAN || kind.isNumber()) && shape.equals("STRING")) {
      return asText();
    } else if (kind == ScalarKind.UUID && shape.equals("BINARY")) {
      return codecs.mapped(type.marks(), false, false, ScalarKind.BYTES, "");
    }
    return kind == ScalarKind.ANY ? composite() : null;
  }

  /** An input takes a number in quotes as it is. */
  private @Nullable Shape asText() {
    return shapes.isInput() ? null : codecs.of(new Codec.Text(), ScalarKind.STRING, "");
  }

  private @Nullable Shape time() {
    boolean isOld = name.matches(OLD_TIMES);
    boolean isText = !isNumeric() && !shape.equals("ARRAY");
    if (isText && !pattern.isEmpty() && (isOld || name.matches(NEW_TIMES))) {
      return inPattern(isOld);
    } else if (isText && pattern.isEmpty()) {
      if (isOld && format.has("timezone") && !shapes.isInput()) {
        return codecs.mapped(type.marks(), false, false, ScalarKind.STRING, "");
      }
      return name.equals("java.time.Year") && shape.equals("STRING") ? asText() : null;
    } else if (isOld) {
      return codecs.mapped(type.marks(), false, false, ScalarKind.LONG, "Milliseconds since 1970");
    }
    boolean isJoda = name.startsWith("org.joda.");
    String module = isJoda ? "datatype.joda.JodaModule" : "datatype.jsr310.JavaTimeModule";
    boolean isInTwo = exists("com.fasterxml.jackson." + module);
    if (!isInTwo && !exists("tools.jackson." + (isJoda ? module : "databind.ObjectMapper"))) {
      String artifact = "jackson-datatype-" + (isJoda ? "joda" : "jsr310");
      return codecs.refuse(
          "JsonFormat", "Add the dependency " + artifact + ", which has this form");
    }
    String hint = "A " + type.display() + " as " + (isText ? pattern : "Jackson's " + shape);
    ScalarKind wire = isJoda && isText ? ScalarKind.STRING : ScalarKind.ANY;
    return codecs.mapped(type.marks(), false, !isInTwo, wire, hint);
  }

  private Shape inPattern(boolean isOld) {
    try {
      Object unused =
          isOld
              ? new SimpleDateFormat(pattern, Locale.ROOT)
              : DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
    } catch (IllegalArgumentException e) {
      return codecs.refuse("JsonFormat", "Correct its pattern: " + e.getMessage());
    }
    String zone = stated("timezone");
    String hint = "In the pattern " + pattern;
    if (!name.matches("java\\.time\\.(Local|Year|Month).*") && (isOld || !zone.isEmpty())) {
      hint += ", in the time zone " + (zone.isEmpty() ? "UTC" : zone);
    }
    return codecs.of(new Codec.Time(pattern, zone, stated("locale")), ScalarKind.STRING, hint);
  }

  private @Nullable Shape composite() {
    boolean isContainer =
        type.isArray()
            || Stream.of("java.lang.Iterable", "java.util.Map")
                .anyMatch(above -> shapes.types.asSuper(type, above).isPresent());
    boolean isOwn = type.isDeclared() && !Program.isPlatform(type.declaration());
    if (isContainer
        && !shapes.isInput()
        && format.texts("with").contains("WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED")) {
      return codecs.refuse("JsonFormat", "Remove WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED");
    } else if (isContainer && isOwn && (shape.equals("OBJECT") || shape.equals("POJO"))) {
      return codecs.refuse("JsonFormat", "Map " + type.display() + " with a @ToolAdapter");
    } else if (isContainer || !isOwn || !shape.equals("ARRAY")) {
      return null;
    }
    String hint = "The values of a " + type.display();
    return codecs.mapped(type.marks(), false, false, ScalarKind.ANY_ARRAY, hint);
  }

  private boolean isNumeric() {
    return shape.startsWith("NUMBER");
  }

  private String stated(String member) {
    return format.text(member, "").replace("##default", "");
  }

  private boolean exists(String className) {
    return shapes.reading.program.elements.getTypeElement(className) != null;
  }
}
