package dev.tenon.processor.write;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Slot;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Small pieces of Java. */
final class Code {
  /** A constant holds 65,535 bytes, and a character takes at most three. */
  private static final int LONGEST_CONSTANT = 21_000;

  private static final int LINE = 88;
  private static final Pattern BETWEEN_JSON_ITEMS = Pattern.compile("(?<=,)(?=[\"{])");
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|-");

  /** What generated methods call their own variables, and the packages that they may spell out. */
  private static final List<String> RESERVED =
      List.of(
          "call",
          "in",
          "out",
          "result",
          "made",
          "thrown",
          "target",
          "agent",
          "conversation",
          "task",
          "java",
          "dev",
          "com",
          "org");

  private Code() {}

  static CodeBlock strings(List<String> texts) {
    return list(texts.stream().map(Code::literal).toList());
  }

  /** A constant. JavaPoet would take U+2028 and U+2029 for line ends, even inside a string. */
  static CodeBlock literal(String text) {
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == 0x2028 || c == 0x2029) {
        String escape = "\"\\u" + Integer.toHexString(c) + "\"";
        return CodeBlock.of(
            "$S + $L + $L", text.substring(0, at), escape, literal(text.substring(at + 1)));
      }
    }
    return CodeBlock.of("$S", text);
  }

  static CodeBlock list(List<CodeBlock> items) {
    return CodeBlock.join(items, ",$W");
  }

  /** A string of any length. Joining literals with + would fold them into one constant again. */
  static CodeBlock string(String text) {
    return text.length() <= LONGEST_CONSTANT
        ? literal(text)
        : CodeBlock.of("$T.join(\"\",$W$L)", String.class, strings(pieces(text)));
  }

  /** JSON as a text block where that needs no escapes, since it is easier to read. */
  static CodeBlock json(String json) {
    if (json.length() > LONGEST_CONSTANT
        || !json.chars().allMatch(c -> c >= ' ' && c < 0x7f && c != '\\')) {
      return string(json);
    }
    StringBuilder lines = new StringBuilder();
    int lineStart = 0;
    for (String part : BETWEEN_JSON_ITEMS.split(json, -1)) {
      if (lines.length() > lineStart && lines.length() - lineStart + part.length() > LINE) {
        lineStart = lines.append("\\\n").length();
      }
      lines.append(part);
    }
    return CodeBlock.of("\"\"\"\n$>$>$L\"\"\"$<$<", lines);
  }

  static List<String> pieces(String text) {
    List<String> pieces = new ArrayList<>();
    for (int at = 0; at < text.length(); at += LONGEST_CONSTANT) {
      pieces.add(text.substring(at, Math.min(text.length(), at + LONGEST_CONSTANT)));
    }
    return pieces;
  }

  static TypeName erasure(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return ArrayTypeName.of(erasure(array.componentType()));
    }
    return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
  }

  /** The value, cast where the slot's declared type is not exactly its shape's. */
  static CodeBlock fitted(Slot slot, CodeBlock value) {
    return slot.loose() ? CodeBlock.of("($T) $L", erasure(slot.type()), value) : value;
  }

  /** What a field of this type starts as. An optional starts empty. */
  static CodeBlock nothing(TypeName type) {
    if (type.isPrimitive()) {
      return type.equals(TypeName.BOOLEAN) ? CodeBlock.of("false") : CodeBlock.of("($T) 0", type);
    }
    return type.toString().matches("java\\.util\\.Optional(Int|Long|Double)?")
        ? CodeBlock.of("$T.empty()", type)
        : CodeBlock.of("($T) null", type);
  }

  /** A call of a constructor or a static method. */
  static CodeBlock call(Member member, List<CodeBlock> arguments) {
    if (member.kotlin() != null) {
      return KotlinCode.call(member.kotlin(), null, arguments);
    }
    Member.Handle handle = member.handle();
    if (handle != null) {
      CodeBlock array = CodeBlock.of("new $T[] {$L}", Object.class, list(arguments));
      return CodeBlock.of("(($T) $L)", handle.type(), throughHandle("call", handle, array));
    }
    if (member.kind() == Member.Kind.EXPRESSION) {
      return Expressions.of(member, arguments.get(0));
    }
    return member.kind() == Member.Kind.CONSTRUCTOR
        ? CodeBlock.of("new $T($L)", member.owner(), list(arguments))
        : CodeBlock.of("$T.$L($L)", member.owner(), member.name(), list(arguments));
  }

  /** What a field, a getter or an adapter gives for a value. */
  static CodeBlock get(Member member, String value) {
    if (member.kotlin() != null) {
      return KotlinCode.get(member, member.kotlin(), CodeBlock.of("$L", value));
    }
    Member.Handle handle = member.handle();
    if (handle != null
        && member.kind() != Member.Kind.STATIC_METHOD
        && member.kind() != Member.Kind.CONSTRUCTOR) {
      CodeBlock target = CodeBlock.of("$L", value);
      return CodeBlock.of("(($T) $L)", handle.type(), throughHandle("get", handle, target));
    }
    return switch (member.kind()) {
      case FIELD, LIVE_FIELD -> CodeBlock.of("$L.$L", value, member.name());
      case METHOD, CHAINED_SETTER, LIVE_GETTER, ENTRY_SETTER ->
          CodeBlock.of("$L.$L()", value, member.name());
      case STATIC_METHOD, CONSTRUCTOR, EXPRESSION ->
          call(member, List.of(CodeBlock.of("$L", value)));
    };
  }

  /** A call that reaches a member by reflection, with the generated class's own rights. */
  static CodeBlock throughHandle(String verb, Member.Handle handle, CodeBlock arguments) {
    return CodeBlock.of(
        "$T.$L($T.lookup(),$W$L,$W$L)",
        Spi.HANDLES,
        verb,
        MethodHandles.class,
        literal(handle.signature()),
        arguments);
  }

  /** Gives out the names of one method's variables. */
  static Identifiers locals() {
    Identifiers names = new Identifiers();
    RESERVED.forEach(names::newName);
    return names;
  }

  /** A variable's name. One that starts with a capital could hide a class. */
  static String local(Identifiers locals, String javaName) {
    return locals.newName(Character.toLowerCase(javaName.charAt(0)) + javaName.substring(1));
  }

  /** A type in a word, to name a method by: {@code ListOfOrder}. */
  static String word(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return word(array.componentType()) + "Array";
    } else if (type instanceof ParameterizedTypeName generic) {
      return generic.typeArguments().stream()
          .map(Code::word)
          .collect(joining("And", word(generic.rawType()) + "Of", ""));
    }
    return capitalized(type instanceof ClassName name ? name.simpleName() : type.toString());
  }

  static String capitalized(String name) {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  static String constantCase(String name) {
    return BETWEEN_WORDS.matcher(name).replaceAll("_").toUpperCase(Locale.ROOT);
  }
}
