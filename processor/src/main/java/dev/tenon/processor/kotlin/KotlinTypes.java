package dev.tenon.processor.kotlin;

import dev.tenon.processor.kotlin.Declaration.TypeNote;
import dev.tenon.processor.kotlin.Declaration.Typed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import kotlin.metadata.Attributes;
import kotlin.metadata.KmClassifier;
import kotlin.metadata.KmType;
import kotlin.metadata.KmTypeProjection;
import kotlin.metadata.KmVariance;
import kotlin.metadata.jvm.JvmExtensionsKt;
import org.jspecify.annotations.Nullable;

/** Turns the types of Kotlin's metadata into the compiler's. */
final class KotlinTypes {
  private static final String PREFIX = StandardLibrary.name("");
  private static final Pattern PRIMITIVE =
      Pattern.compile("(Boolean|Byte|Short|Int|Long|Char|Float|Double)(Array)?");

  private final KotlinClasses classes;
  private final Types types;

  KotlinTypes(KotlinClasses classes) {
    this.classes = classes;
    this.types = classes.types;
  }

  /** The class that the JVM has for a name in the metadata. */
  Optional<TypeElement> find(String className) {
    String own = withinKotlin(className).replace("Mutable", "");
    String name =
        switch (own) {
          case "Any" -> "java.lang.Object";
          case "Nothing" -> "java.lang.Void";
          case "Int" -> "java.lang.Integer";
          case "Char" -> "java.lang.Character";
          case "Boolean", "Byte", "Short", "Long", "Float", "Double", "Number" ->
              "java.lang." + own;
          case "String", "CharSequence", "Comparable", "Enum", "Throwable" -> "java.lang." + own;
          case "collections.Iterable" -> "java.lang.Iterable";
          default -> {
            if (own.matches(
                "collections\\.(Collection|List|Set|Map|Map\\.Entry|(List)?Iterator)")) {
              yield own.replace("collections", "java.util");
            }
            yield own.matches("Function[0-9]+")
                ? StandardLibrary.name("jvm.functions." + own)
                : className.replace('/', '.');
          }
        };
    return Optional.ofNullable(classes.elements.getTypeElement(name));
  }

  TypeMirror erasure(TypeElement type) {
    return types.erasure(type.asType());
  }

  /** The class of a type, if that is a value class. */
  Optional<TypeElement> valueClass(KmType type) {
    return type.getClassifier() instanceof KmClassifier.Class named
        ? find(named.getName())
            .filter(found -> classes.of(found).filter(KotlinClass::isValueClass).isPresent())
        : Optional.empty();
  }

  static boolean isUnit(KmType type) {
    return withinKotlin(type).equals("Unit") && !Attributes.isNullable(type);
  }

  /**
   * The type with its value classes boxed, or nothing if a part of it cannot be found.
   *
   * @param variables what the metadata's numbers for type variables stand for
   */
  Optional<TypeMirror> mirror(KmType type, Map<Integer, TypeMirror> variables) {
    Matcher primitive = PRIMITIVE.matcher(withinKotlin(type));
    return primitive.matches() && primitive.group(2) == null && !Attributes.isNullable(type)
        ? Optional.of(primitive(primitive))
        : reference(type, variables);
  }

  /** A type of the compiler's, with what Kotlin says about each part of it. */
  Typed noted(TypeMirror mirror, KmType type) {
    Map<String, TypeNote> notes = new HashMap<>();
    note(mirror, type, "", notes);
    return new Typed(mirror, notes);
  }

  private Optional<TypeMirror> reference(KmType type, Map<Integer, TypeMirror> variables) {
    if (!(type.getClassifier() instanceof KmClassifier.Class named)) {
      return type.getClassifier() instanceof KmClassifier.TypeParameter variable
          ? Optional.ofNullable(variables.get(variable.getId()))
          : Optional.empty();
    }
    Matcher primitive = PRIMITIVE.matcher(withinKotlin(type));
    if (primitive.matches() && primitive.group(2) != null) {
      return Optional.of(types.getArrayType(primitive(primitive)));
    } else if (withinKotlin(type).equals("Array")) {
      return Optional.ofNullable(type.getArguments().get(0).getType())
          .flatMap(item -> reference(item, variables))
          .map(types::getArrayType);
    }
    List<TypeMirror> arguments = new ArrayList<>();
    type.getArguments().forEach(one -> argument(one, variables).ifPresent(arguments::add));
    return find(named.getName())
        .filter(found -> found.getTypeParameters().size() == arguments.size())
        .filter(found -> type.getOuterType() == null || arguments.isEmpty())
        .map(found -> types.getDeclaredType(found, arguments.toArray(TypeMirror[]::new)));
  }

  private Optional<TypeMirror> argument(
      KmTypeProjection given, Map<Integer, TypeMirror> variables) {
    KmType type = given.getType();
    if (type == null) {
      return Optional.of(types.getWildcardType(null, null));
    }
    return reference(type, variables)
        .map(
            bound ->
                given.getVariance() == KmVariance.IN ? types.getWildcardType(null, bound) : bound);
  }

  private void note(
      TypeMirror mirror, @Nullable KmType type, String path, Map<String, TypeNote> notes) {
    if (type == null) { // A star.
      notes.put(path, new TypeNote(true, false, List.of()));
      return;
    } else if (mirror.getKind() == TypeKind.WILDCARD) {
      WildcardType wildcard = (WildcardType) mirror;
      TypeMirror bound =
          wildcard.getExtendsBound() == null
              ? wildcard.getSuperBound()
              : wildcard.getExtendsBound();
      if (bound != null) {
        note(bound, type, path + "*", notes);
        return;
      }
    }
    boolean nullable = Attributes.isNullable(type);
    boolean nonNull =
        !nullable
            && type.getFlexibleTypeUpperBound() == null
            && type.getClassifier() instanceof KmClassifier.Class;
    var annotations = new Annotations(this).of(null, JvmExtensionsKt.getAnnotations(type));
    notes.put(path, new TypeNote(nullable, nonNull, annotations));
    List<KmTypeProjection> arguments = type.getArguments();
    if (mirror.getKind() == TypeKind.ARRAY && !arguments.isEmpty()) {
      note(((ArrayType) mirror).getComponentType(), arguments.get(0).getType(), path + "[", notes);
    } else if (mirror.getKind() == TypeKind.DECLARED) {
      List<? extends TypeMirror> written = ((DeclaredType) mirror).getTypeArguments();
      for (int i = 0; i < Math.min(written.size(), arguments.size()); i++) {
        note(written.get(i), arguments.get(i).getType(), path + i + ";", notes);
      }
    }
  }

  private TypeMirror primitive(Matcher name) {
    return types.getPrimitiveType(TypeKind.valueOf(name.group(1).toUpperCase(Locale.ROOT)));
  }

  private static String withinKotlin(KmType type) {
    return type.getClassifier() instanceof KmClassifier.Class named
        ? withinKotlin(named.getName())
        : "";
  }

  /** The rest of a name in Kotlin's own package. For any other, the empty string. */
  private static String withinKotlin(String className) {
    String name = className.replace('/', '.');
    return name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : "";
  }
}
