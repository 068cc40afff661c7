package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.shape.AdapterTable.Reader;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MissingType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Reads a class that {@link AdapterTable} lists, or a protobuf message. */
final class ShippedAdapters {
  private static final String JSON_FORMAT = "com.google.protobuf.util.JsonFormat";

  /** Where the table's simple names are looked for. */
  private static final List<String> PACKAGES =
      List.of(
          "java.lang.",
          "java.util.",
          "java.time.",
          "java.net.",
          "java.nio.file.",
          "dev.tenon.tool.json.");

  private final ShapeReader shapes;
  private final Reading reading;

  ShippedAdapters(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  Optional<Shape> read(JavaType type, Site site) {
    if (shapes.types.asSuper(type, "com.google.protobuf.Message").isPresent()) {
      return Optional.of(message(type, site));
    }
    return shapes.isInput()
        ? AdapterTable.reader(nameOf(type)).map(reader -> input(type, reader, site))
        : output(type, site);
  }

  private Shape input(JavaType type, Reader listed, Site site) {
    Reader reader = listed;
    if (listed.wire().endsWith("<S>") && shapes.order(site).isEmpty()) {
      if (type.is("org.springframework.data.domain.Sort")) {
        return reading.refuse(type, Problem.UNSUPPORTED_TYPE, site, "This Sort", SortKeys.ADVICE);
      }
      reader = AdapterTable.unsortedPage();
    }
    JavaType wire = wire(reader.wire(), type.firm(), type, site);
    Member conversion = new Member(Member.Kind.EXPRESSION, type.erasure(), reader.code());
    return shapes.converted(type, wire, conversion, site);
  }

  /** By the nearest supertype that has an adapter. */
  private Optional<Shape> output(JavaType type, Site site) {
    List<JavaType> views = new ArrayList<>(shapes.types.hierarchy(type.firm()));
    Collections.reverse(views);
    for (JavaType view : views) {
      Optional<String> wire = AdapterTable.writer(nameOf(view));
      if (wire.isPresent() && isHandedDown(view, type)) {
        String code = "$adapted.wire($type.class, $wire)";
        Member conversion = new Member(Member.Kind.EXPRESSION, view.erasure(), code);
        return Optional.of(
            shapes.converted(type, wire(wire.get(), view, type, site), conversion, site));
      }
    }
    return Optional.empty();
  }

  /** An application's own kind of page may have more properties, so it stays a bean. */
  private boolean isHandedDown(JavaType above, JavaType type) {
    String home = reading.program.packageOf(above.declaration());
    return !home.startsWith("org.springframework.data.")
        || home.equals(reading.program.packageOf(type.declaration()));
  }

  private Shape message(JavaType type, Site site) {
    TypeElement element = type.declaration();
    boolean isGenerated =
        element.getKind() == ElementKind.CLASS
            && !element.getModifiers().contains(Modifier.ABSTRACT)
            && !type.is("com.google.protobuf.DynamicMessage");
    if (!reading.program.has(JSON_FORMAT)) {
      String why = "Add com.google.protobuf:protobuf-java-util, which has protobuf's JSON mapping";
      return reading.refuse(type, Problem.UNSUPPORTED_TYPE, site, type.display(), why);
    } else if (!isGenerated && shapes.isInput()) {
      String why = "nothing says which message it is. Use the class of one";
      return reading.refuse(type, Problem.NO_CONSTRUCTOR, site, type.display(), why);
    }
    return new Scalar(type.name(), isGenerated ? ScalarKind.MESSAGE : ScalarKind.ANY);
  }

  /** The type that the table's words stand for, given the arguments of the class that it lists. */
  private JavaType wire(String words, JavaType listed, JavaType declared, Site site) {
    Marks handedOn = shapes.handedOn(declared);
    List<JavaType> arguments = listed.arguments().stream().map(one -> one.with(handedOn)).toList();
    List<Mark> ofKeys =
        declared.marks().all().stream()
            .filter(mark -> mark.isJackson() && mark.has("keyUsing"))
            .map(mark -> new Mark(mark.name(), Map.of("keyUsing", mark.types("keyUsing").get(0))))
            .toList();
    Deque<String> tokens = new ArrayDeque<>(List.of(words.split("(?=[<,>])|(?<=[<,>])", -1)));
    return parse(tokens, arguments, site).with(new Marks(ofKeys));
  }

  private JavaType parse(Deque<String> words, List<JavaType> arguments, Site site) {
    String name = words.remove();
    if (name.equals("S")) {
      return named("String", List.of()).with(shapes.order(site).orElseThrow());
    } else if (name.length() == 1) {
      return arguments.get(name.charAt(0) - 'A');
    } else if (name.equals("byte[]")) {
      return JavaType.arrayOf(
          new JavaType(TypeName.BYTE, null, List.of(), Marks.NONE, false), Marks.NEVER_NULL);
    }
    List<JavaType> own = new ArrayList<>();
    if ("<".equals(words.peek())) {
      while (!words.remove().equals(">")) {
        own.add(parse(words, arguments, site));
      }
    }
    return named(name, own);
  }

  private JavaType named(String name, List<JavaType> arguments) {
    TypeElement element =
        PACKAGES.stream()
            .map(home -> reading.program.elements.getTypeElement(home + name))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(() -> new MissingType("Tenon's runtime"));
    return JavaType.declared(element, arguments, Marks.NEVER_NULL, false);
  }

  private static String nameOf(JavaType type) {
    return type.declaration().getQualifiedName().toString();
  }
}
