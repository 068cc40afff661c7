package dev.tenon.workflow;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Place;
import dev.tenon.workflow.internal.config.Problems;
import dev.tenon.workflow.internal.config.Reference;
import dev.tenon.workflow.internal.config.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each function and group once, when something first names it. */
final class Assembly {
  static final Place NOWHERE = new Place("", 0);
  private static final int DEEPEST = 50;

  private final Section config;
  private final Section functions;
  private final Section groups;
  private final Catalog catalog;
  private final Llms llms;
  private final DeclaredEmbedders embedders;
  private final Surroundings around;
  private final Problems problems;
  private final Map<String, Optional<Part>> made = new LinkedHashMap<>();
  private final List<String> underWay = new ArrayList<>();
  private final List<String> agentWarnings = new ArrayList<>();
  private String entryName = "workflow";
  private @Nullable Agent entry;

  Assembly(Section config, Catalog catalog, Llms llms, Surroundings around, Problems problems) {
    this.config = config;
    this.functions = config.section("functions");
    this.groups = config.section("function_groups");
    this.catalog = catalog;
    this.llms = llms;
    this.embedders = new DeclaredEmbedders(config, around, problems);
    this.around = around;
    this.problems = problems;
  }

  /** The agent under {@code workflow}, unless there are errors. */
  Optional<Agent> workflow() {
    config.require("workflow");
    if (!config.has("workflow")) {
      return Optional.empty();
    }
    Section options = config.section("workflow");
    entry =
        Declaration.typeOf(options)
            .flatMap(
                type -> {
                  entryName =
                      options
                          .text("workflow_alias")
                          .or(() -> options.text("name"))
                          .filter(Assembly::isLegalName)
                          .orElse(type);
                  return make(new Declaration(entryName, type, false, options, this));
                })
            .map(Stages::asAgent)
            .orElse(null);
    return Optional.ofNullable(entry);
  }

  String entryName() {
    return entryName;
  }

  /** The agent under {@code workflow}, once it is made. */
  @Nullable Agent entry() {
    return entry;
  }

  /** The function's agent, once it is made. */
  @Nullable Agent agentNamed(String function) {
    return made.getOrDefault(function, Optional.empty()).map(Part::agent).orElse(null);
  }

  boolean isUnderWay(String function) {
    return underWay.contains(function);
  }

  Section functions() {
    return functions;
  }

  /**
   * Every function and member as a tool. This also makes, and so checks, those that nothing names.
   */
  Toolset allTools() {
    for (String name : groups.keys()) {
      if (functions.keys().contains(name)) {
        groups.error(name, "a function has this name too. Rename one of them.");
      }
    }
    declaredNames().forEach(this::declared);
    try {
      return Toolset.join(
          made.values().stream()
              .flatMap(Optional::stream)
              .map(Part::tools)
              .toArray(Toolset[]::new));
    } catch (IllegalArgumentException e) {
      functions.error(Texts.messageOf(e));
      return Toolset.join();
    }
  }

  /** The functions and members that the names stand for, in order. Other names are reported. */
  List<Part> resolve(List<Reference> names) {
    return names.stream().flatMap(name -> resolve(name).stream()).flatMap(Part::members).toList();
  }

  /** The names that are among the valid ones. The others are reported. */
  Set<String> among(String thing, List<Reference> names, List<String> valid) {
    Set<String> found = new LinkedHashSet<>();
    for (Reference reference : names) {
      if (valid.contains(reference.name())) {
        found.add(reference.name());
      } else {
        error(reference, Names.unknown(thing, reference.name(), valid));
      }
    }
    return found;
  }

  void noteAgentWarning(Section options, String warning) {
    Place place = options.placeOf("_type");
    agentWarnings.add(place.line() == 0 ? warning : place + ": " + warning);
  }

  /** The agents' own warnings, which they have logged themselves. */
  List<String> agentWarnings() {
    return agentWarnings;
  }

  Llms llms() {
    return llms;
  }

  DeclaredEmbedders embedders() {
    return embedders;
  }

  Surroundings around() {
    return around;
  }

  Problems problems() {
    return problems;
  }

  private Optional<Part> resolve(Reference reference) {
    String name = reference.name();
    if (underWay.contains(name)) {
      List<String> cycle = underWay.subList(underWay.indexOf(name), underWay.size());
      return error(
          reference,
          "These functions form a cycle: " + String.join(" -> ", cycle) + " -> " + name + ".");
    }
    if (underWay.size() >= DEEPEST) {
      return error(reference, "Functions are nested more than " + DEEPEST + " deep.");
    }
    if (declaredNames().contains(name)) {
      return declared(name);
    }
    for (String group : groups.keys()) {
      if (name.startsWith(group + Declaration.MEMBER_SEPARATOR)) {
        return member(group, name, reference);
      }
      if (name.startsWith(group + ".")) {
        String spelt = group + Declaration.MEMBER_SEPARATOR + name.substring(group.length() + 1);
        problems.warn(
            reference.place(),
            reference.option() + ": " + name + " is an older spelling of " + spelt + ".");
        return member(group, spelt, reference);
      }
    }
    return undeclared(reference);
  }

  private Optional<Part> member(String group, String name, Reference reference) {
    Optional<Part> members = declared(group);
    if (around.connections().mayBeUnlisted(name) && isLegalName(name)) {
      return Optional.of(Part.of(Connections.standIn(name)));
    }
    return members.flatMap(
        all ->
            all.member(name)
                .or(
                    () ->
                        error(
                            reference,
                            Names.unknown(
                                "member of " + group,
                                name,
                                all.tools().specs().stream().map(ToolSpec::name).toList()))));
  }

  private Optional<Part> undeclared(Reference reference) {
    Optional<Part> own;
    try {
      own = catalog.ownTool(reference.name()).map(Part::of);
    } catch (IllegalArgumentException ambiguous) {
      return error(reference, Texts.messageOf(ambiguous));
    }
    if (own.isPresent()) {
      made.put(reference.name(), own);
      return own;
    }
    Set<String> valid = new LinkedHashSet<>(declaredNames());
    valid.addAll(catalog.ownToolNames());
    groups
        .keys()
        .forEach(
            group ->
                declared(group)
                    .ifPresent(
                        all -> all.tools().specs().forEach(member -> valid.add(member.name()))));
    return error(reference, Names.unknown("function", reference.name(), valid));
  }

  private Optional<Part> declared(String name) {
    if (!made.containsKey(name)) {
      boolean isGroup = !functions.keys().contains(name);
      Section options = (isGroup ? groups : functions).section(name);
      underWay.add(name);
      Optional<Part> part =
          Declaration.typeOf(options)
              .flatMap(type -> make(new Declaration(name, type, isGroup, options, this)));
      underWay.remove(name);
      made.put(name, part);
    }
    return requireNonNull(made.get(name));
  }

  private Optional<Part> make(Declaration declaration) {
    Section options = declaration.options();
    Catalog.Kind kind;
    try {
      kind =
          declaration.isGroup()
              ? catalog.group(declaration.type())
              : catalog.function(declaration.type());
    } catch (IllegalArgumentException e) {
      options.error(options.spelling("_type", "type"), Texts.messageOf(e));
      return Optional.empty();
    }
    try {
      Optional<Part> part = kind.make(declaration);
      options.allow("name", "workflow_alias");
      options.unsupported("middleware", "");
      options.warnOfUnknownKeys();
      return part;
    } catch (IllegalArgumentException e) {
      options.error(Texts.messageOf(e));
      return Optional.empty();
    }
  }

  private List<String> declaredNames() {
    return Stream.concat(functions.keys().stream(), groups.keys().stream()).toList();
  }

  Optional<Part> error(Reference reference, String message) {
    problems.error(
        reference.place(),
        reference.place().equals(NOWHERE) ? message : reference.option() + ": " + message);
    return Optional.empty();
  }

  private static boolean isLegalName(String name) {
    return name.matches("[A-Za-z_][\\w-]{0,63}");
  }
}
