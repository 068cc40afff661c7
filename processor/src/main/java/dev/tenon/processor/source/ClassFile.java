package dev.tenon.processor.source;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/**
 * What compilers hide of a class file: javac before 22 shows no annotations on types (JDK-8225377),
 * and ecj sorts members by name.
 */
public final class ClassFile {
  /** The position of a field's type or a method's return type. Parameters count from 0. */
  static final int OWN_TYPE = -1;

  private record Place(String member, int position) {}

  private final Elements elements;
  private final Types types;
  private final Map<String, Integer> order = new HashMap<>();
  private final Map<Place, Map<String, List<Mark>>> typeMarks = new HashMap<>();

  ClassFile(byte[] bytes, Elements elements, Types types) {
    this.elements = elements;
    this.types = types;
    reader(bytes).accept(new Members(), ClassReader.SKIP_CODE);
  }

  /** ASM refuses versions newer than itself, though the parts that are read here do not change. */
  static ClassReader reader(byte[] bytes) {
    bytes[6] = 0;
    bytes[7] = Opcodes.V17;
    return new ClassReader(bytes);
  }

  /** The annotations in one type of a member, by their path in the notation of the JVMS. */
  Map<String, List<Mark>> typeMarks(Element member, int position) {
    return typeMarks.getOrDefault(new Place(keyOf(member), position), Map.of());
  }

  List<? extends Element> sort(List<? extends Element> members) {
    Map<Element, Integer> ranks = new HashMap<>();
    members.forEach(member -> ranks.put(member, order.getOrDefault(keyOf(member), -1)));
    return members.stream()
        .sorted(Comparator.comparing(one -> ranks.getOrDefault(one, -1)))
        .toList();
  }

  private String keyOf(Element member) {
    return keyOf(member, elements, types);
  }

  /** A member's name, and the binary names of its parameters' types. */
  public static String keyOf(Element member, Elements elements, Types types) {
    if (!(member instanceof ExecutableElement method)) {
      return member.getSimpleName().toString();
    }
    return method.getParameters().stream()
        .map(parameter -> binaryName(types.erasure(parameter.asType()), elements, types))
        .collect(joining(",", method.getSimpleName() + "(", ")"));
  }

  private static String binaryName(TypeMirror type, Elements elements, Types types) {
    if (type.getKind() == TypeKind.ARRAY) {
      return binaryName(((ArrayType) type).getComponentType(), elements, types) + "[]";
    }
    return type.getKind() == TypeKind.DECLARED
        ? elements.getBinaryName((TypeElement) types.asElement(type)).toString()
        : type.getKind().name().toLowerCase(Locale.ROOT);
  }

  private @Nullable AnnotationVisitor visit(
      String member, int target, @Nullable TypePath path, String descriptor) {
    TypeReference reference = new TypeReference(target);
    int sort = reference.getSort();
    boolean isParameter = sort == TypeReference.METHOD_FORMAL_PARAMETER;
    if (!isParameter && sort != TypeReference.FIELD && sort != TypeReference.METHOD_RETURN) {
      return null;
    }
    Place place = new Place(member, isParameter ? reference.getFormalParameterIndex() : OWN_TYPE);
    Mark mark = new Mark(className(descriptor), new TreeMap<>());
    typeMarks
        .computeIfAbsent(place, unused -> new HashMap<>())
        .computeIfAbsent(
            path == null ? "" : path.toString().replace(".", ""), unused -> new ArrayList<>())
        .add(mark);
    return new Values(mark.values()::put);
  }

  private static String className(String descriptor) {
    return Type.getType(descriptor).getClassName().replace('$', '.');
  }

  private final class Members extends ClassVisitor {
    Members() {
      super(Opcodes.ASM9);
    }

    @Override
    public FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      order.putIfAbsent(name, order.size());
      return new FieldVisitor(api) {
        @Override
        public @Nullable AnnotationVisitor visitTypeAnnotation(
            int target, TypePath path, String annotation, boolean visible) {
          return ClassFile.this.visit(name, target, path, annotation);
        }
      };
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      if ((access & Opcodes.ACC_SYNTHETIC) != 0) {
        return null;
      }
      String key =
          Arrays.stream(Type.getArgumentTypes(descriptor))
              .map(Type::getClassName)
              .collect(joining(",", name + "(", ")"));
      order.putIfAbsent(key, order.size());
      return new MethodVisitor(api) {
        @Override
        public @Nullable AnnotationVisitor visitTypeAnnotation(
            int target, TypePath path, String annotation, boolean visible) {
          return ClassFile.this.visit(key, target, path, annotation);
        }
      };
    }
  }

  private static final class Values extends AnnotationVisitor {
    private final BiConsumer<String, Object> sink;

    Values(BiConsumer<String, Object> sink) {
      super(Opcodes.ASM9);
      this.sink = sink;
    }

    @Override
    public void visit(String name, Object value) {
      sink.accept(name, value instanceof Type type ? className(type.getDescriptor()) : value);
    }

    @Override
    public void visitEnum(String name, String descriptor, String value) {
      sink.accept(name, value);
    }

    @Override
    public AnnotationVisitor visitAnnotation(String name, String descriptor) {
      Mark nested = new Mark(className(descriptor), new TreeMap<>());
      sink.accept(name, nested);
      return new Values(nested.values()::put);
    }

    @Override
    public AnnotationVisitor visitArray(String name) {
      List<Object> items = new ArrayList<>();
      sink.accept(name, items);
      return new Values((unnamed, item) -> items.add(item));
    }
  }
}
