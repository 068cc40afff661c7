package dev.tenon.tests.binding;

import dev.tenon.tests.binding.ObjectShape.Property;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletionStage;

/** Tools over every scalar and over made-up types. {@code -Dtenon.seed} makes up others. */
final class GeneratedTools {
  static final long SEED = Long.getLong("tenon.seed", 3);
  private static final int CLASSES = 8;
  private static final int TOOLS_PER_CLASS = 15;

  /** A tool that takes these parameters. */
  record Taker(Recorder owner, String name, ObjectShape parameters, Validator validator) {
    Recorder.Called call(String arguments) {
      return owner.call(name, arguments);
    }

    @Override
    public String toString() {
      return name + "(" + parameters.parameters() + ")";
    }
  }

  /** A tool that returns a value of this shape. */
  record Giver(Recorder owner, String name, Shape result, Validator validator) {
    Type resultType() throws NoSuchMethodException {
      Method method = owner.getClass().getMethod(name);
      return method.getReturnType() == CompletionStage.class
          ? ((ParameterizedType) method.getGenericReturnType()).getActualTypeArguments()[0]
          : method.getGenericReturnType();
    }

    @Override
    public String toString() {
      return result.type() + " " + name + "()";
    }
  }

  private record Planned(String className, int number, ObjectShape parameters, Shape result) {}

  final List<Taker> takers = new ArrayList<>();
  final List<Giver> givers = new ArrayList<>();
  private final Map<String, String> sources = new LinkedHashMap<>();
  private final List<Planned> planned = new ArrayList<>();

  private GeneratedTools() {
    Declarations ofScalars = new Declarations();
    for (ScalarShape scalar : Scalars.all()) {
      plan("OfScalars", ofScalars, List.of(new Property("value", scalar)), scalar, false);
    }
    Shape ids = new SequenceShape("", "Set<UUID>", Scalars.named("UUID"));
    plan("OfScalars", ofScalars, List.of(new Property("value", ids)), ids, false);
    sources.put("OfScalars", ofScalars.source("OfScalars"));
    Random random = new Random(SEED);
    for (int i = 0; i < CLASSES; i++) {
      String name = "MadeUp" + i;
      ShapeGenerator shapes = new ShapeGenerator(random);
      for (int j = 0; j < TOOLS_PER_CLASS; j++) {
        plan(
            name,
            shapes.declarations(),
            shapes.properties(1 + j % 3),
            shapes.reference(1 + j % 3),
            random.nextInt(3) == 0);
      }
      sources.put(name, shapes.declarations().source(name));
    }
  }

  static GeneratedTools compile(Path folder) throws IOException, ReflectiveOperationException {
    GeneratedTools tools = new GeneratedTools();
    ClassLoader loader = Javac.compile(tools.sources, folder);
    Map<String, Recorder> owners = new HashMap<>();
    for (String name : tools.sources.keySet()) {
      owners.put(name, Recorder.load(name, loader));
    }
    for (Planned tool : tools.planned) {
      Recorder owner = owners.get(tool.className());
      String take = "take" + tool.number();
      String give = "give" + tool.number();
      tools.takers.add(
          new Taker(owner, take, tool.parameters(), new Validator(owner.spec(take).inputSchema())));
      tools.givers.add(
          new Giver(owner, give, tool.result(), new Validator(owner.spec(give).outputSchema())));
    }
    return tools;
  }

  /** The tools with one parameter, named "value", of a scalar or a set of them. */
  List<Taker> scalarTakers() {
    return takers.subList(0, Scalars.all().size() + 1);
  }

  private void plan(
      String className,
      Declarations source,
      List<Property> properties,
      Shape result,
      boolean withExtras) {
    ObjectShape parameters = new ObjectShape("", properties);
    int number = planned.size();
    source.addTaker("take" + number, "Takes.", parameters, withExtras);
    source.addGiver("give" + number, result, withExtras);
    planned.add(new Planned(className, number, parameters, result));
  }
}
