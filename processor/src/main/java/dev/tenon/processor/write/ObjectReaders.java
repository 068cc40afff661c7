package dev.tenon.processor.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.tenon.processor.model.Creator;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Property.Presence;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.Traits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the bodies of the methods that read records, beans and unions. */
final class ObjectReaders {
  private static final CodeBlock IN = CodeBlock.of("in");

  private final Readers readers;
  private final Helpers helpers;
  private final InputGraphs graphs;

  ObjectReaders(Readers readers, Helpers helpers) {
    this.readers = readers;
    this.helpers = helpers;
    this.graphs = new InputGraphs(helpers);
  }

  static CodeBlock json(Property property) {
    return CodeBlock.of("in.get($L)", Code.literal(property.name()));
  }

  void union(MethodSpec.Builder method, Union union) {
    if (Graphs.structuresOf(union).stream().anyMatch(graphs::takesId)) {
      findById(method, union);
    }
    List<String> names = new ArrayList<>();
    CodeBlock.Builder cases = CodeBlock.builder();
    for (Shape.Variant variant : union.variants()) {
      int first = names.size();
      names.addAll(union.tagging() == Union.Tagging.NONE ? List.of("") : variant.tags());
      String labels =
          IntStream.range(first, names.size()).mapToObj(Integer::toString).collect(joining(", "));
      CodeBlock cast =
          union.type() instanceof ParameterizedTypeName generic
              ? CodeBlock.of("($T) ", generic.rawType())
              : CodeBlock.of("");
      cases.add("case $L -> $L$L;\n", labels, cast, readers.read(variant.structure(), IN));
    }
    method.addCode(
        "return switch ($L) {\n$>$Ldefault -> null;\n$<};\n",
        readers.layouts.variantOf(union, names),
        cases.build());
  }

  void structure(MethodSpec.Builder method, Structure structure) {
    Identifiers locals = Code.locals();
    ObjectMaker maker = new ObjectMaker(structure, locals);
    boolean isTracked = graphs.isTracked(structure);
    begin(method, structure, locals);
    // Objects that could point back are read once this one exists, and has what it is hashed by.
    Map<Boolean, List<Property>> byLateness =
        structure.properties().stream()
            .collect(
                Collectors.partitioningBy(
                    one -> isTracked && maker.isSetAfterwards(one) && graphs.holdsObjects(one)));
    List<Property> early = requireNonNull(byLateness.get(false));
    early.forEach(one -> maker.take(one, declare(method, locals, structure, one)));
    if (!isTracked) {
      unlessFaulty(
          method, () -> returnMade(method, structure, maker.make(method), maker.fill(early)));
      return;
    }
    method.addStatement("$T made = null", structure.type()).beginControlFlow("if (in.isSound())");
    rejecting(
        method,
        () -> method.addStatement("made = $L", maker.make(method)).addCode(maker.fill(early)));
    method
        .endControlFlow()
        .addStatement("$T.add(in, $L, $L, made)", Spi.GRAPH, classOf(structure), idName(structure));
    List<Property> late = requireNonNull(byLateness.get(true));
    late.forEach(one -> maker.take(one, declare(method, locals, structure, one)));
    unlessFaulty(method, () -> method.addCode(maker.fill(late)).addStatement("return made"));
  }

  /** Returns early for what is no new object, and reports the properties that are missing. */
  private void begin(MethodSpec.Builder method, Structure structure, Identifiers locals) {
    Creator creator = requireNonNull(structure.creator());
    if (graphs.takesId(structure)) {
      findById(method, structure);
    }
    if (!creator.passedOver().isEmpty()) {
      method.addStatement("in.passOver($L)", Code.strings(creator.passedOver()));
    }
    if (structure.traits().kind() == Traits.Kind.EXTENSIBLE) {
      method.addStatement("in.passOverAdditions($L)", classOf(structure));
    }
    CodeBlock begin = readers.begin(method, structure.properties(), structure.open());
    method.beginControlFlow("if (!$L)", begin).addStatement("return null").endControlFlow();
    if (Graphs.showsKey(structure)) {
      String same = locals.newName("same");
      method
          .addStatement(
              "$T $L = $T.repeated(in, $L, $L)",
              structure.type(),
              same,
              Spi.GRAPH,
              classOf(structure),
              idName(structure))
          .beginControlFlow("if ($L != null)", same)
          .addStatement("return $L", same)
          .endControlFlow();
    }
    List<String> stated =
        structure.properties().stream()
            .filter(one -> one.presence() == Presence.STATED && !graphs.mayBeParent(structure, one))
            .map(Property::name)
            .toList();
    if (!stated.isEmpty()) {
      method.addStatement("in.requireStated($L)", Code.strings(stated));
    }
    List<String> owned = creator.relations().owned();
    if (!owned.isEmpty()) {
      method.addStatement(
          "$T.requireIfStored(in, $L, $L)", Spi.GRAPH, idName(structure), Code.strings(owned));
    }
  }

  /** Reads a property into a new variable, and gives that as an argument. */
  private CodeBlock declare(
      MethodSpec.Builder method, Identifiers locals, Structure holder, Property property) {
    Slot slot = property.slot();
    Optional<Structure> foreign = graphs.foreign(holder, property);
    boolean mayBeParent = graphs.mayBeParent(holder, property);
    boolean mayLackValue = property.presence() == Presence.KEPT && !slot.isOptional();
    if (property.defaultValue() != null || !(foreign.isPresent() || mayBeParent || mayLackValue)) {
      return readers.declare(method, locals, property);
    }
    CodeBlock json = json(property);
    CodeBlock read =
        foreign
            .map(target -> withKeys(slot, json, target))
            .orElseGet(() -> readers.read(slot, json));
    if (mayBeParent) {
      read =
          CodeBlock.of(
              "!$L.isStated() ?$W$T.parent(in, $L, $L) :$W$L",
              json,
              Spi.GRAPH,
              Code.literal(property.name()),
              classOf(slot.shape()),
              read);
    } else if (mayLackValue) {
      read =
          CodeBlock.of(
              "!$L ?$W$L :$W$L",
              Readers.isGiven(slot, json),
              Code.nothing(Code.erasure(slot.type())),
              read);
    }
    String name = Code.local(locals, property.javaName());
    method.addStatement("$T $L =$W$L", slot.type(), name, read);
    return Code.fitted(slot, CodeBlock.of("$L", name));
  }

  /** Reads a relation to one entity or to many, where an id may stand for each. */
  private CodeBlock withKeys(Slot slot, CodeBlock json, Structure target) {
    if (!(slot.shape() instanceof Shape.Sequence many)) {
      return keyOr(target, json, readers.read(slot, json));
    }
    String name =
        helpers.method(
            "referTo",
            many,
            body ->
                readers.collection(
                    body.returns(many.type()).addParameter(Spi.VALUE, "in"),
                    many,
                    item -> keyOr(target, CodeBlock.of("item"), item)));
    return readers.read(slot, json, checked -> CodeBlock.of("$L($L)", name, checked));
  }

  private CodeBlock keyOr(Structure target, CodeBlock json, CodeBlock whole) {
    String refer = helpers.method("referTo", target, body -> referTo(body, target));
    return CodeBlock.of(
        "$T.isForeignId($L, $L) ?$W$L($L) :$W$L",
        Spi.GRAPH,
        json,
        classOf(target),
        refer,
        json,
        whole);
  }

  /** Makes an entity that has nothing but its id, which is all that a foreign key stores. */
  private void referTo(MethodSpec.Builder method, Structure entity) {
    Property id = InputGraphs.idOf(entity).orElseThrow();
    method
        .returns(entity.type())
        .addParameter(Spi.VALUE, "in")
        .addStatement(
            "$T id = $L", id.slot().type(), readers.read(id.slot().withNullable(false), IN));
    CodeBlock.Builder setter = CodeBlock.builder();
    ObjectMaker.set(setter, CodeBlock.of("made"), requireNonNull(id.member()), CodeBlock.of("id"));
    setter.addStatement("$T.addReference(in, made, id)", Spi.GRAPH);
    CodeBlock made = Code.call(requireNonNull(entity.creator()).member(), List.of());
    unlessFaulty(method, () -> returnMade(method, entity, made, setter.build()));
  }

  private static void findById(MethodSpec.Builder method, Shape shape) {
    method
        .beginControlFlow("if ($T.isId(in))", Spi.GRAPH)
        .addStatement("return $T.find(in, $L)", Spi.GRAPH, classOf(shape))
        .endControlFlow();
  }

  private static void returnMade(
      MethodSpec.Builder method, Structure structure, CodeBlock made, CodeBlock setters) {
    if (setters.isEmpty()) {
      method.addStatement("return $L", made);
    } else {
      method
          .addStatement("$T made = $L", structure.type(), made)
          .addCode(setters)
          .addStatement("return made");
    }
  }

  /** Ends the method with statements that run the user's code and return. */
  private static void unlessFaulty(MethodSpec.Builder method, Runnable statements) {
    method.beginControlFlow("if (!in.isSound())").addStatement("return null").endControlFlow();
    tryAndCatch(method, statements).addStatement("return null").endControlFlow();
  }

  private static void rejecting(MethodSpec.Builder method, Runnable statements) {
    tryAndCatch(method, statements).addStatement("made = null").endControlFlow();
  }

  private static MethodSpec.Builder tryAndCatch(MethodSpec.Builder method, Runnable statements) {
    method.beginControlFlow("try");
    statements.run();
    return method
        .nextControlFlow("catch ($T thrown)", Throwable.class)
        .addStatement("in.reject(thrown)");
  }

  private static CodeBlock classOf(Shape shape) {
    return CodeBlock.of("$T.class", Code.erasure(shape.type()));
  }

  private static CodeBlock idName(Structure structure) {
    return InputGraphs.idOf(structure)
        .map(id -> Code.literal(id.name()))
        .orElse(CodeBlock.of("null"));
  }
}
