package dev.tenon.processor.shape;

import dev.tenon.processor.kotlin.KotlinClass;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MissingType;
import dev.tenon.processor.source.ParamMarks;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** The fields, getters and setters of a class and its supertypes, grouped by property. */
public final class Members {
  private final ShapeReader shapes;
  private final Map<String, Candidate> byName = new LinkedHashMap<>();
  private final Map<String, Candidate> byLowerCase = new HashMap<>();

  /** The names that methods imply. Each is a property of its own, however alike two are. */
  private final Set<String> spellings = new HashSet<>();

  private final List<Element> others = new ArrayList<>();
  private final List<JavaType> owners;
  private final boolean isRecord;
  private final boolean isTemplate;

  /** Gathers those of this class. */
  public Members(ShapeReader shapes, JavaType type) {
    this.shapes = shapes;
    this.isRecord = type.declaration().getKind() == ElementKind.RECORD;
    this.owners =
        shapes.types.hierarchy(type.firm()).stream()
            .filter(owner -> !Program.isPlatform(owner.declaration()))
            .toList();
    this.isTemplate =
        owners.stream().map(JavaType::declaration).anyMatch(Builders::isValueTemplate);
    owners.forEach(owner -> shapes.reading.program.awaitLombok(owner.declaration()));
    for (RecordComponentElement component : type.declaration().getRecordComponents()) {
      create(component.getSimpleName().toString()).componentMarks = Marks.on(component);
    }
    for (JavaType owner : owners) {
      ElementFilter.fieldsIn(instanceMembers(owner)).forEach(field -> addField(field, owner));
    }
    owners.stream()
        .flatMap(owner -> ElementFilter.methodsIn(instanceMembers(owner)).stream())
        .flatMap(
            method ->
                kotlinName(method).or(() -> beanName(method.getSimpleName().toString())).stream())
        .forEach(spellings::add);
    for (JavaType owner : owners) {
      ElementFilter.methodsIn(instanceMembers(owner)).forEach(method -> addMethod(method, owner));
    }
    // There is one instance of a Kotlin object, which is not a model's to change.
    if (shapes.isInput()
        && shapes
            .reading
            .program
            .kotlin
            .of(type.declaration())
            .filter(KotlinClass::isObject)
            .isPresent()) {
      all().forEach(Candidate::keepGetterOnly);
    }
  }

  /** The candidates in the order declared, a base's before its subclass's. */
  public List<Candidate> all() {
    return List.copyOf(byName.values());
  }

  /** The methods that belong to no property. */
  List<Element> others() {
    return others;
  }

  boolean isReadable(String javaName) {
    return find(javaName)
        .flatMap(candidate -> candidate.accessor(Direction.OUTPUT, shapes.reading))
        .isPresent();
  }

  boolean isReadOnly(String javaName) {
    return isReadable(javaName)
        && find(javaName)
            .filter(
                one ->
                    !one.isHidden(Direction.INPUT, null)
                        && one.accessor(Direction.INPUT, shapes.reading).isEmpty())
            .isPresent();
  }

  /** The candidate with this name, or with a getter of this name. */
  Optional<Candidate> named(String name) {
    return find(name)
        .or(
            () ->
                all().stream()
                    .filter(one -> one.getter != null && one.getter.name().equals(name))
                    .findFirst());
  }

  /** The fields that hold something, though nothing reads or sets it. */
  List<Accessor> unreachedFields() {
    return all().stream()
        .filter(one -> !isReadable(one.javaName) && !isSettable(one.javaName))
        .filter(one -> one.accessors().noneMatch(Accessor::isIgnored))
        .flatMap(one -> Stream.ofNullable(one.field))
        .filter(field -> !field.has(Modifier.TRANSIENT))
        .toList();
  }

  /** Has a builder's methods set these properties. The other final fields are its to work out. */
  void leaveTo(Map<String, List<Accessor>> builderSetters) {
    all().forEach(one -> one.isFrozen |= one.field != null && one.field.has(Modifier.FINAL));
    builderSetters.forEach(
        (name, setters) -> {
          Candidate candidate = obtain(name);
          candidate.isBuilt = true;
          candidate.setters.clear();
          setters.forEach(setter -> addSetter(candidate, setter));
        });
  }

  /**
   * Jackson adds to what a lone getter of a collection gives. That is of use only if a field of
   * another name may be behind it; any other such getter is derived.
   */
  void fillLiveCollections() {
    for (String container : List.of("java.util.Collection", "java.util.Map")) {
      Predicate<Accessor> isOne = one -> shapes.types.asSuper(one.type(), container).isPresent();
      if (unreachedFields().stream().anyMatch(isOne)) {
        all().stream()
            .filter(one -> one.field == null && one.getter != null && isOne.test(one.getter))
            .filter(one -> isReadOnly(one.javaName))
            .forEach(one -> one.isFilled = true);
      }
    }
  }

  /** Whether there is a field of this name, and nothing but a constructor sets it. */
  boolean isUnreached(String javaName) {
    return find(javaName).filter(one -> one.field != null).isPresent() && !isSettable(javaName);
  }

  private boolean isSettable(String javaName) {
    return find(javaName).flatMap(one -> one.accessor(Direction.INPUT, shapes.reading)).isPresent();
  }

  /** The candidate that a creator's parameter feeds: by its name in JSON, else in Java. */
  Candidate fedBy(String javaName, Optional<String> jsonName) {
    return jsonName
        .flatMap(
            name ->
                byName.values().stream()
                    .filter(one -> ParamMarks.name(one.marks()).orElse(one.javaName).equals(name))
                    .findFirst())
        .filter(candidate -> candidate.parameter == null)
        .orElseGet(() -> obtain(javaName));
  }

  private List<? extends Element> instanceMembers(JavaType owner) {
    return shapes.reading.program.members(owner.declaration()).stream()
        .filter(member -> !Program.isStatic(member) && !KotlinMembers.suspends(member))
        .toList();
  }

  private void addField(VariableElement field, JavaType owner) {
    String name = field.getSimpleName().toString();
    Optional<Accessor> accessor = accessor(field, owner);
    // A private "isOpen" goes with isOpen() and setOpen(), and its annotations must not be lost.
    boolean prefixed =
        !isRecord
            && !KotlinMembers.isKotlins(field)
            && field.asType().getKind() == TypeKind.BOOLEAN
            && !field.getModifiers().contains(Modifier.PUBLIC)
            && instanceMembers(owner).stream()
                .noneMatch(
                    method -> method.getSimpleName().toString().equalsIgnoreCase("get" + name));
    String javaName = prefixed ? withoutPrefix(name, "is").orElse(name) : name;
    if (accessor.isPresent()) {
      Candidate candidate = byName.containsKey(javaName) ? obtain(javaName) : create(javaName);
      candidate.field = accessor.get().overriding(candidate.field);
      candidate.isFrozen = isRecord;
      byLowerCase.putIfAbsent(name.toLowerCase(Locale.ROOT), candidate);
    }
  }

  private void addMethod(ExecutableElement method, JavaType owner) {
    String name = method.getSimpleName().toString();
    boolean isGetter = Accessor.takesNothing(method);
    boolean isAttribute = isGetter && isAttribute(method);
    Optional<String> implied =
        kotlinName(method)
            .or(() -> impliedName(method, name, isGetter))
            .or(() -> Optional.of(name).filter(own -> isAttribute));
    Optional<Accessor> accessor =
        (isGetter || method.getParameters().size() == 1) && method.getTypeParameters().isEmpty()
            ? accessor(method, owner)
            : Optional.empty();
    boolean marked =
        accessor.filter(one -> one.isIgnored() && byName.containsKey(name)).isPresent()
            || Stream.of("JsonProperty", "JsonGetter", "JsonSetter")
                .anyMatch(annotation -> Marks.on(method).jackson(annotation).isPresent())
            || (isGetter && accessor.filter(Members::isMarkedAsGetter).isPresent());
    boolean overrides = byName.containsKey(name) && isGetter && obtain(name).getter != null;
    if (accessor.isEmpty() || (implied.isEmpty() && !marked && !overrides)) {
      others.add(method);
      if (isGetter && method.getModifiers().contains(Modifier.PUBLIC)) {
        find(name).ifPresent(candidate -> candidate.hasFluentGetter = true);
      }
      return;
    }
    String javaName = implied.orElseGet(() -> beanName(name).orElse(name));
    Candidate candidate =
        find(javaName)
            .filter(one -> one.javaName.equals(javaName) || !spellings.contains(one.javaName))
            .orElseGet(() -> create(javaName));
    if (isGetter) {
      Accessor earlier = candidate.getter;
      boolean yields =
          earlier != null
              && earlier.name().startsWith("get")
              && name.startsWith("is")
              && !accessor.get().isExplicit();
      candidate.getter = yields ? earlier : accessor.get().overriding(earlier);
      candidate.isAttribute |= isAttribute;
    } else {
      addSetter(candidate, accessor.get());
    }
  }

  private static boolean isMarkedAsGetter(Accessor method) {
    return method.marks().only(Mark::isJackson).all().stream()
            .noneMatch(mark -> mark.simpleName().matches("JsonValue|JsonKey|JsonAnyGetter"))
        && method.marks().tenon("Tool").isEmpty()
        && !method.isExplicit()
        && method.isMarked(Direction.OUTPUT);
  }

  /** Whether AutoValue or Immutables makes a property of a method that takes nothing. */
  private boolean isAttribute(ExecutableElement method) {
    return isTemplate
        && !method.getSimpleName().toString().matches("toBuilder|toString|hashCode")
        && (method.getModifiers().contains(Modifier.ABSTRACT)
            || Marks.on(method).named("org.immutables.value.Value.Default").isPresent());
  }

  private static void addSetter(Candidate candidate, Accessor setter) {
    Accessor overridden =
        candidate.setters.stream()
            .filter(one -> one.type().erasure().equals(setter.type().erasure()))
            .findFirst()
            .orElse(null);
    candidate.setters.remove(overridden);
    candidate.setters.add(setter.overriding(overridden));
  }

  private Optional<String> kotlinName(ExecutableElement method) {
    return KotlinMembers.property(method, owners, shapes.reading.program);
  }

  /** The property that a method's name implies. A record's component keeps its own accessor. */
  private Optional<String> impliedName(ExecutableElement method, String name, boolean isGetter) {
    if (isRecord && isGetter && hasField(name)) {
      return Optional.of(name);
    } else if (!isGetter) {
      return isRecord ? Optional.empty() : after("set", name);
    }
    TypeMirror type = method.getReturnType();
    boolean isBoolean =
        type.getKind() == TypeKind.BOOLEAN
            || (shapes.reading.program.types.asElement(type) instanceof TypeElement boxed
                && boxed.getQualifiedName().contentEquals("java.lang.Boolean"));
    return after("get", name)
        .or(() -> isBoolean ? after("is", name) : Optional.empty())
        .filter(property -> !isRecord || !hasField(property));
  }

  private boolean hasField(String name) {
    return find(name).filter(one -> one.field != null).isPresent();
  }

  /** With a field {@code name}, even {@code getname} is no mere word. */
  private Optional<String> after(String prefix, String name) {
    return withoutPrefix(name, prefix)
        .or(
            () ->
                Optional.of(name)
                    .filter(own -> own.startsWith(prefix))
                    .map(own -> own.substring(prefix.length()))
                    .filter(this::hasField));
  }

  /** A private member may be of a class that is not on the class path, and then does not matter. */
  private Optional<Accessor> accessor(Element member, JavaType owner) {
    try {
      return Optional.of(Accessor.of(member, owner, shapes.types));
    } catch (MissingType missing) {
      if (isRecord
          || shapes.reading.program.isSource(member)
          || member.getModifiers().contains(Modifier.PUBLIC)) {
        throw missing;
      }
      return Optional.empty();
    }
  }

  private Optional<Candidate> find(String javaName) {
    return Optional.ofNullable(
        byName.getOrDefault(javaName, byLowerCase.get(javaName.toLowerCase(Locale.ROOT))));
  }

  private Candidate obtain(String javaName) {
    return find(javaName).orElseGet(() -> create(javaName));
  }

  private Candidate create(String javaName) {
    Candidate candidate = new Candidate(javaName);
    byName.put(javaName, candidate);
    byLowerCase.putIfAbsent(javaName.toLowerCase(Locale.ROOT), candidate);
    return candidate;
  }

  private static Optional<String> beanName(String name) {
    return Stream.of("get", "set", "is")
        .flatMap(prefix -> withoutPrefix(name, prefix).stream())
        .findFirst();
  }

  /** As Jackson has it, every leading capital is lowered: {@code getURL} gives {@code url}. */
  static Optional<String> withoutPrefix(String name, String prefix) {
    int end = prefix.length();
    if (!name.startsWith(prefix) || name.length() == end) {
      return Optional.empty();
    }
    while (end < name.length() && Character.isUpperCase(name.charAt(end))) {
      end++;
    }
    // "settle" and "issue" are words, but getxCoordinate is what an IDE writes for xCoordinate.
    boolean word =
        end == prefix.length()
            && Character.isLowerCase(name.charAt(end))
            && !(name.length() > end + 1 && Character.isUpperCase(name.charAt(end + 1)));
    return word
        ? Optional.empty()
        : Optional.of(
            name.substring(prefix.length(), end).toLowerCase(Locale.ROOT) + name.substring(end));
  }
}
