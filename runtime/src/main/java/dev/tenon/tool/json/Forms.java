package dev.tenon.tool.json;

import dev.tenon.internal.Texts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Year;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The wire forms of the JDK's value classes. A switch on names loads only the class in use. */
final class Forms {
  private Forms() {}

  static @Nullable Object read(Value value, Class<?> type) {
    return switch (type.getName()) {
      case "java.math.BigDecimal", "java.lang.Number" -> Numbers.bigDecimal(value);
      case "java.math.BigInteger" -> Numbers.bigInteger(value);
      case "java.time.Year" -> year(value);
      case "java.lang.Object" -> given(value) ? plain(value) : null;
      case "com.fasterxml.jackson.databind.JsonNode" -> given(value) ? Trees.read(value) : null;
      case "com.fasterxml.jackson.databind.node.ObjectNode" -> Trees.readObject(value);
      case "com.fasterxml.jackson.databind.node.ArrayNode" -> Trees.readArray(value);
      case "dev.tenon.tool.Media" -> file(value);
      default -> fromText(value, type.getSimpleName());
    };
  }

  /** The string that stands for this value, or null if its class has no such form. */
  static @Nullable String text(Object value) {
    if (value.getClass().getName().startsWith("java.time.")) {
      return Times.text(value);
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID
        || value instanceof URI
        || value instanceof Path
        || value instanceof Currency) {
      return value.toString();
    } else if (value instanceof Locale locale) {
      return locale.toLanguageTag();
    } else if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    } else if (value instanceof Moment moment) {
      return Times.text(moment.time());
    }
    return null;
  }

  static byte[] decode(String base64) {
    boolean urlSafe = base64.indexOf('-') >= 0 || base64.indexOf('_') >= 0;
    return (urlSafe ? Base64.getUrlDecoder() : Base64.getDecoder()).decode(base64);
  }

  private static @Nullable Object fromText(Value value, String type) {
    String text = value.text();
    try {
      if (text != null && (!text.isEmpty() || type.equals("byte[]"))) {
        return parse(text, type);
      }
    } catch (URISyntaxException | RuntimeException malformed) {
      // The fault below shows the form, which helps a model more than the parser's message.
    }
    value.mismatch(expectation(type));
    return null;
  }

  private static Object parse(String text, String type) throws URISyntaxException {
    return switch (type) {
      case "UUID" -> uuid(text);
      case "URI" -> new URI(text);
      case "Path" -> Path.of(text);
      case "Locale" -> locale(text);
      case "Currency" -> Currency.getInstance(text.toUpperCase(Locale.ROOT));
      case "byte[]" -> decode(text);
      default -> Times.parse(text, type);
    };
  }

  private static String expectation(String type) {
    return switch (type) {
      case "UUID" -> "a UUID such as 123e4567-e89b-12d3-a456-426614174000";
      case "URI" -> "a URI such as https://example.com/a%20b";
      case "Path" -> "a file path";
      case "Locale" -> "a language tag such as en-US";
      case "Currency" -> "an ISO 4217 currency code such as EUR";
      case "byte[]" -> "a base64 string";
      default -> Times.expectation(type);
    };
  }

  // UUID.fromString pads short groups, which would change the value.
  private static UUID uuid(String text) {
    UUID uuid = UUID.fromString(text);
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException();
    }
    return uuid;
  }

  // A longer first part is well-formed too, but "English" is no language tag.
  private static Locale locale(String text) {
    Locale locale = new Locale.Builder().setLanguageTag(text.replace('_', '-')).build();
    if (locale.getLanguage().length() > 3) {
      throw new IllegalArgumentException();
    }
    return locale;
  }

  private static @Nullable Object file(Value value) {
    if (!(value.raw instanceof String reference)) {
      value.mismatch("a file's reference, as a string");
      return null;
    }
    try {
      return value.faults.file(reference);
    } catch (IllegalArgumentException unknown) {
      value.fault(Texts.messageOf(unknown));
      return null;
    }
  }

  private static Year year(Value value) {
    return Year.of((int) Numbers.integer(value, Year.MIN_VALUE, Year.MAX_VALUE));
  }

  private static boolean given(Value value) {
    if (!value.isGivenText()) {
      value.mismatch("a JSON value");
    }
    return value.raw != Token.SKIPPED;
  }

  private static @Nullable Object plain(Value value) {
    if (value.raw instanceof Members) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (Value entry : value.entries()) {
        map.put(entry.name, plain(entry));
      }
      return map;
    } else if (value.raw instanceof List) {
      List<@Nullable Object> list = new ArrayList<>();
      for (Value item : value.items()) {
        list.add(plain(item));
      }
      return list;
    } else if (value.raw instanceof Long || value.raw instanceof Numeral) {
      return plainNumber(value);
    } else if (value.raw instanceof String text) {
      return value.unmasked(text);
    }
    return value.raw instanceof Token ? null : value.raw;
  }

  /** The narrowest of Integer, Long and BigInteger, or a BigDecimal if so written. */
  private static @Nullable Object plainNumber(Value value) {
    BigDecimal number = Numbers.bigDecimal(value);
    if (number == null || number.scale() != 0) {
      return number;
    }
    BigInteger whole = number.toBigInteger();
    if (whole.bitLength() < Integer.SIZE) {
      return whole.intValue();
    }
    return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
  }
}
