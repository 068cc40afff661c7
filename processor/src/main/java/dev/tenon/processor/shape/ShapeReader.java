package dev.tenon.processor.shape;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Converted;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MissingType;
import dev.tenon.processor.source.ParamMarks;
import dev.tenon.processor.source.Peer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads Java types into shapes, in one direction and under one set of adapters. */
public final class ShapeReader {
  /** No type that a person writes has this many parts; one that keeps growing soon does. */
  private static final int MOST_PARTS = 64;

  /** Jackson's annotations on a property that are about the class of its values. */
  private static final Set<String> ABOUT_THE_CLASS =
      Set.of(
          "JsonIgnoreProperties",
          "JsonIncludeProperties",
          "JsonTypeInfo",
          "JsonSubTypes",
          "JsonIdentityInfo",
          "JsonIdentityReference",
          "JsonFormat");

  /** What is shared with the class's other readers. */
  public final Reading reading;

  /** Whether the model gives the values or gets them. */
  public final Direction direction;

  /** Makes types for this direction. */
  public final JavaTypes types;

  /** The framework whose annotations count beside Tenon's, if the tool is one of its own. */
  public final @Nullable Peer peer;

  final Secrecy secrecy;

  private final Adapters adapters;
  private final Set<TypeName> endless = new HashSet<>();
  private Set<TypeName> converting = new HashSet<>();
  private Optional<View> view = Optional.empty();
  private Optional<Marks> order = Optional.empty();

  /** For what hides and shows nothing. */
  public ShapeReader(Reading reading, Direction direction, Adapters adapters, @Nullable Peer peer) {
    this(reading, direction, adapters, peer, Secrecy.NONE);
  }

  /** For one tool. */
  public ShapeReader(
      Reading reading,
      Direction direction,
      Adapters adapters,
      @Nullable Peer peer,
      Secrecy secrecy) {
    this.secrecy = secrecy;
    this.peer = peer;
    this.reading = reading;
    this.direction = direction;
    this.types = new JavaTypes(reading.program, direction);
    this.adapters = adapters;
  }

  /** Whether the model gives the values. */
  public boolean isInput() {
    return direction == Direction.INPUT;
  }

  /** Whether one of the user's adapters fits the type. */
  public boolean hasOwnAdapter(JavaType type, Site site) {
    return adapters.find(type, direction, site).isPresent();
  }

  /** Lets the tool's parameters sort the rows of this result. */
  public void sortRowsOf(@Nullable Slot result) {
    order = SortKeys.order(result, reading.definitions());
  }

  /** The constraint on an order here. A property has none, as its class serves other tools too. */
  Optional<Marks> order(Site site) {
    return site.steps().size() == 1 ? order : Optional.empty();
  }

  /** Reads a tool's parameter or result, under the view that it names. */
  public Slot slot(JavaType type, Optional<View> named, Site site) {
    view = named;
    try {
      return slot(type, site);
    } finally {
      view = Optional.empty();
    }
  }

  Optional<View> view() {
    return view;
  }

  /** A place of this type, with what its annotations say about null and about its value. */
  public Slot slot(JavaType type, Site site) {
    try {
      return read(type, site);
    } catch (MissingType missing) {
      throw missing.at(site);
    }
  }

  private Slot read(JavaType type, Site site) {
    Optional<Adapters.Match> adapter = adapters.find(type, direction, site);
    CustomForms forms = new CustomForms(this);
    Shape shape =
        adapter.isPresent()
            ? converted(type, adapter.get().wire(), adapter.get().member(), site)
            : forms
                .read(type, site)
                .or(() -> new MapFilters(this).read(type, site))
                .orElseGet(() -> shape(forms.retyped(type).orElse(type), site));
    if (adapter.isEmpty()) {
      WireAnnotations.checkValue(type, this, site);
    }
    Slot slot = new Slot(shape, isNullable(type, site), List.of(), type.loose());
    return isInput() && !(shape instanceof Scalar scalar && scalar.codec() != null)
        ? new ConstraintReader(reading, site).apply(constrained(type, shape), slot)
        : slot;
  }

  /** In {@code List<@Size(max = 2) byte[]>} the annotation stands on byte, which has no slot. */
  private static JavaType constrained(JavaType type, Shape shape) {
    return shape instanceof Scalar scalar && scalar.kind() == ScalarKind.BYTES && type.isArray()
        ? type.with(type.arguments().get(0).marks())
        : type;
  }

  /** The slot of an item, an entry's value or an optional's value. */
  Slot inner(JavaType container, JavaType part, Site site) {
    return slot(part.with(handedOn(container)), site);
  }

  /** What the annotations on a container say about the values in it. */
  public Marks handedOn(JavaType container) {
    return aboutTheClass(container.marks()).and(new CustomForms(this).ofItems(container));
  }

  /** The slot of a map's key, to which a serializer or a format for values does not apply. */
  Slot key(JavaType map, JavaType key, Site site) {
    CustomForms forms = new CustomForms(this);
    return forms
        .key(map, key, site)
        .map(shape -> new Slot(shape, false, List.of(), key.loose()))
        .orElseGet(() -> slot(forms.plain(key), site).withNullable(false));
  }

  /** A type that travels as another. */
  Shape converted(JavaType type, JavaType wire, Member conversion, Site site) {
    if (!reading.requireVisible(type, site)) {
      return new Invalid(type.name());
    }
    if (type.flatten().count() > MOST_PARTS || !converting.add(type.name())) {
      String why = "it is converted to something that holds it again. Convert it to a record";
      return reading.refuse(type, Problem.ENDLESS_TYPE, site, type.erasure(), why);
    }
    Slot slot = slot(wire, site);
    converting.remove(type.name());
    return new Converted(type.name(), isInput() ? slot.withNullable(false) : slot, conversion);
  }

  /** The annotations of a class, with those it inherits and those that its use gives it. */
  public Marks classMarks(JavaType type) {
    Marks marks = Marks.NONE;
    for (JavaType above : types.hierarchy(type)) {
      marks = Marks.on(above.declaration()).and(marks);
    }
    return aboutTheClass(type.marks()).and(marks);
  }

  String description(TypeElement type) {
    return Marks.on(type)
        .text("value", "JsonClassDescription")
        .or(() -> Optional.ofNullable(peer).map(own -> own.description(Marks.on(type))))
        .filter(text -> !text.isEmpty())
        .orElseGet(() -> reading.program.javadoc(type).description());
  }

  private Shape shape(JavaType type, Site site) {
    Optional<ScalarKind> scalar = ScalarKind.of(type.name());
    if (scalar.isPresent()) {
      return new Scalar(type.name(), scalar.get());
    }
    if (!isInput() && type.is("java.lang.Void")) {
      return new Scalar(type.name(), ScalarKind.ANY); // As in Response<Void>. It is always null.
    }
    Optional<JavaType> variable = type.flatten().filter(JavaType::isVariable).findFirst();
    if (variable.isPresent()) {
      return reading.refuse(type, Problem.TYPE_VARIABLE, site, variable.get().display());
    }
    if (endless.contains(type.erasure()) || type.flatten().count() > MOST_PARTS) {
      endless.add(type.erasure());
      String why = "its type arguments grow at each level. Let it refer to itself unchanged";
      return reading.refuse(type, Problem.ENDLESS_TYPE, site, type.erasure(), why);
    }
    if (!reading.requireVisible(type, site)) {
      return new Invalid(type.name());
    }
    if (type.name().equals(ArrayTypeName.of(char.class))) {
      return characters(type, site);
    } else if (type.isArray()) {
      return new ContainerReader(this).array(type, site);
    }
    return type.isDeclared() ? declared(type, site) : unsupported(type, site);
  }

  private Shape characters(JavaType type, Site site) {
    JavaType text = types.of(reading.program.elements.getTypeElement("java.lang.String"));
    String code = isInput() ? "$wire.toCharArray()" : "new $type($wire)";
    Marks present = type.marks().only(mark -> mark.simpleName().equals("NonNull"));
    return converted(
        type, text.with(present), new Member(Member.Kind.EXPRESSION, text.name(), code), site);
  }

  private Shape declared(JavaType type, Site site) {
    TypeElement element = type.declaration();
    reading.program.awaitLombok(element);
    new KotlinChecks(reading.program, reading.report).checkData(element, isInput(), site);
    if (element.getKind() == ElementKind.ENUM) {
      return define(type, site, () -> new EnumReader(this).read(type, site));
    }
    return new ValueClassReader(this)
        .read(type, site)
        .or(() -> new KotlinShapes(this).read(type, site))
        .or(() -> new ShippedAdapters(this).read(type, site))
        .or(() -> new ContainerReader(this).read(type, site))
        .orElseGet(() -> composite(type, site));
  }

  private Shape composite(JavaType type, Site site) {
    if (Unsupported.advice(type, types).isPresent()) {
      return unsupported(type, site);
    }
    return define(
        type,
        site,
        () ->
            new UnionReader(this)
                .read(type, site)
                .orElseGet(() -> new StructureReader(this).read(type, site, false)));
  }

  private Shape unsupported(JavaType type, Site site) {
    String advice = Unsupported.advice(type, types).orElse(Unsupported.ADAPT);
    return reading.refuse(type, Problem.UNSUPPORTED_TYPE, site, type.display(), advice);
  }

  private Shape define(JavaType type, Site site, Supplier<Shape> read) {
    String key =
        List.of(direction, adapters.key(), type.key(), type.loose(), aboutTheClass(type.marks()))
            + (peer == null ? "" : peer.key())
            + view.map(one -> one.type().toString()).orElse("")
            + (secrecy.hide().isEmpty() && (!isInput() || secrecy.show().isEmpty())
                ? ""
                : List.of(secrecy.hide(), secrecy.show(), secrecy.shownByItself()));
    return reading.define(
        type.name(),
        key,
        () -> {
          if (reading.program.hidesTypeAnnotations(type.declaration())) {
            reading.report.add(Problem.UNREADABLE_CLASS_FILE, site, type.display());
          }
          // A type may come back through a definition, since that is referred to and not copied.
          Set<TypeName> outer = converting;
          converting = new HashSet<>();
          Shape shape = read.get();
          converting = outer;
          return shape;
        });
  }

  private boolean isNullable(JavaType type, Site site) {
    Marks marks = type.marks();
    if (type.name().isPrimitive()) {
      if (isInput() && marks.saysNullable() && ParamMarks.defaultOf(marks) == null) {
        String box = ((ClassName) type.name().box()).simpleName();
        reading.report.add(Problem.NULLABLE_PRIMITIVE, site, "This " + type.name(), box);
      }
      return false;
    }
    // Results are not validated, so a constraint promises nothing about them.
    Marks promises = marks.only(mark -> !mark.isConstraint());
    return isInput()
        ? marks.saysNullable() && !ParamMarks.insistsOnValue(marks) && !NullRules.is(marks, "FAIL")
        : marks.saysNullable() || !promises.saysNonNull();
  }

  static Marks aboutTheClass(Marks marks) {
    return marks.only(
        mark ->
            mark.equals(CustomForms.EXACT)
                || (mark.isJackson() && ABOUT_THE_CLASS.contains(mark.simpleName())));
  }
}
