package dev.tenon.processor.diagnostic;

import java.util.Locale;

/**
 * The catalogue. A constant's name is its stable code, and its message says what is wrong and what
 * to write instead. docs/diagnostics.md lists them all.
 */
public enum Problem {
  // Tools
  DUPLICATE_TOOL(
      "%s and %s are both tools named \"%s\". Give one another name with @Tool(name = \"...\")."),
  ILLEGAL_NAME(
      "\"%s\" cannot be a tool's name. Give @Tool a name of up to 64 ASCII letters, digits, _ and"
          + " -, starting with a letter or _."),
  PRIVATE_METHOD("%s is %s, so generated code cannot call it. Make it package-private or public."),
  HIDDEN_TOOL(
      Severity.WARNING,
      "The inherited tool %s is left out of the toolset of %s, whose package cannot call it. Make the method public, or override it."),
  BAD_TIMEOUT(
      "\"%s\" is not a timeout. Write a positive number and a unit (ms, s, m or h), such as"
          + " \"30s\"."),
  BLANK_EXAMPLE("An example of the tool %s is blank. Write a request that it is right for."),
  NO_DESCRIPTION(
      Severity.WARNING,
      "The tool %s has no description, so a model must guess what it does. Write a /** Javadoc */"
          + " comment or @Tool(\"...\"). Before JDK 23, javac does not see /// comments."),
  TOO_MANY_EXAMPLES(
      "%s has %s examples, and a toolset class holds %s. Give them to the router's builder."),
  TOO_MANY_TOOLS("%s has %s tools, and a toolset class holds %s. Split it, and join the parts."),
  BAD_CONTEXT_PARAMETER("%s cannot come from the context: %s."),
  UNKNOWN_PARAMETER_NAME(
      "The class file of %s does not keep its parameter names. Compile it with Tenon's processor or"
          + " with -parameters, or name each with @Param(name = \"...\"), or in @ToolsOf as methods = \"find(int id)\"."),
  STRAY_PARAM(
      Severity.WARNING,
      "@Param has no effect on %s, which is not a tool. Add @Tool to the method, or remove @Param."),
  UNKNOWN_METHOD("%s has no method %s that can be a tool. %s"),
  BAD_SELECTION("The @%s of %s cannot be used as written: %s."),

  // Types
  UNSUPPORTED_TYPE("%s has no JSON form. %s."),
  UNSUPPORTED_KEY(
      "%s cannot be the key of a JSON object. Key the map by a string, number or enum, or use a list"
          + " of records."),
  TYPE_VARIABLE(
      "The type variable %s stands for no one type, so it has no schema. Use a concrete type, or"
          + " Object for any JSON."),
  INACCESSIBLE_TYPE(
      "%s cannot be seen from the generated code in %s. Make it public, or package-private there."),
  UNRESOLVED_TYPE(
      "%s cannot be found. Import it, or add the library or the processor that provides it."),
  NO_CONSTRUCTOR("%s cannot be made from JSON: %s."),
  NO_PROPERTIES(
      "%s has no property that can be %s. Make it a record, give it public fields or %s, or map it"
          + " with a @ToolAdapter. If Lombok writes them, put Lombok on the processor path, before"
          + " Tenon."),
  INACCESSIBLE_PROPERTY(
      "%s can be reached only by reflection, which its module forbids. Add \"opens %s to %s;\" to"
          + " the module %s, or map the class with a @ToolAdapter."),
  DROPPED_PROPERTY(Severity.WARNING, "%s is left out of the JSON: %s, or @JsonIgnore to say so."),
  DUPLICATE_PROPERTY(
      "Two values of %s go by the name \"%s\". Give one another with @Param(name = \"...\")."),
  ENDLESS_TYPE("%s has no end: %s."),
  BAD_VARIANT("%s cannot be a variant of %s: %s."),
  TAG_CLASH(
      "%s has a property \"%s\", the name that tells the variants of %s apart. Rename it, or choose"
          + " another with @JsonTypeInfo(use = Id.NAME, property = \"...\")."),
  DUPLICATE_CONSTANT("Two members of %s are both \"%s\" in JSON. Give one another name with %s."),
  BAD_JSON_VALUE("The @JsonValue of %s cannot be used: %s."),
  BAD_ADAPTER("%s cannot be an adapter: %s."),
  AMBIGUOUS_ADAPTER("%s and %s both adapt %s. Remove one, or leave its class out of adapters."),
  UNKNOWN_ID_GENERATOR(
      "%s cannot give the ids of %s. Use one of Jackson's ObjectIdGenerators in @JsonIdentityInfo,"
          + " or map the type with a @ToolAdapter."),
  UNREADABLE_CLASS_FILE(
      Severity.WARNING,
      "The class file of %s could not be read, and this compiler hides annotations such as @Nullable"
          + " on its members' types. Put it on the class path, or compile with JDK 22 or later."),

  // Values
  BAD_DEFAULT("\"%s\" cannot be the default of %s: %s. Write a value that the model could give."),
  NULLABLE_PRIMITIVE("%s is a primitive, so it cannot be null. Use %s, or give it a defaultValue."),
  IMPOSSIBLE_CONSTRAINTS("No value of %s can meet its constraints: %s. Loosen one of them."),
  MISPLACED_CONSTRAINT(
      "@%s does not apply to %s. Remove it, or put it on the type it is meant for."),
  BAD_CONSTRAINT("@%s cannot be used as written: %s."),
  IGNORED_CONSTRAINT(
      Severity.WARNING, "@%s is not enforced: %s. Check it in the tool or in a constructor."),
  IGNORED_ANNOTATION(Severity.WARNING, "@%s is not honoured: %s."),
  UNSUPPORTED_ANNOTATION("@%s would change the JSON, and Tenon cannot apply it here. %s."),
  EXPOSED_DATA(
      "@%s may be there to hide data, and is not honoured. Use @JsonIgnore, or a record with just"
          + " what the model may see, or map the type with a @ToolAdapter."),

  // Secrets
  SECRET_IN_RESULT(
      "%s is named like a secret, and the model would read it in the result of %s. In @Tool, write"
          + " hide = \"%1$s\" to leave it out, or show = \"%1$s\" to let it through."),
  HIDDEN_ARGUMENT(
      "%s is hidden from the model, so %s would get it as null, and might store that. In a @Tool or"
          + " @ToolsOf for this method alone, write %s."),
  UNSET_COLUMN(
      "The model cannot set %s, so %s would lose what is stored there if it saves its argument. For"
          + " this method alone, write %s if no harm is done. A tool that changes nothing can be"
          + " readOnly = true."),
  UNKNOWN_PROPERTY("\"%s\" in hide or show names nothing: %s"),

  // Registries and typed agents
  BAD_REGISTRY("%s cannot be a registry: %s."),
  BAD_REGISTRY_MEMBER("%s cannot be listed in a registry: %s."),
  BAD_AGENT("%s cannot be implemented over an agent: %s."),
  BAD_TEMPLATE("The template of %s %s. Write a brace twice to keep it."),
  UNUSED_PARAMETER(
      "The template of %s does not use %2$s, so the model would never see it. Write {%2$s} in it, or"
          + " remove the parameter."),

  // Other frameworks' annotations
  REQUIRED_PRIMITIVE(
      Severity.WARNING,
      "This %s is optional in %s, but a primitive cannot be left out, so it is required here. Use"
          + " its box, or mark it as required."),
  BAD_CONVERTER(
      "Generated code cannot make the result converter %s. Make it a visible top-level or static"
          + " class, with a visible constructor that takes nothing."),

  // Kotlin
  KOTLIN_UNSUPPORTED("%s cannot be used: %s."),
  KOTLIN_HIDDEN_ANNOTATIONS(
      "kapt hides the annotations of %s, which Java cannot spell. Compile it with Kotlin 2.4, or"
          + " with 2.2 or 2.3 and -Xannotations-in-metadata. For a function, @JvmName does too."),
  KOTLIN_HIDDEN_FUNCTION(
      Severity.WARNING,
      "If %s is a tool, it is left out, since kapt hides its annotations. Compile it with Kotlin"
          + " 2.4, or with 2.2 or 2.3 and -Xannotations-in-metadata, or give it a @JvmName."),
  KOTLIN_HIDDEN_KDOC(
      Severity.WARNING,
      "kapt hides the KDoc of %s, which Java cannot spell. Describe it with @Tool(\"...\") and"
          + " @Param(\"...\"), or give it a @JvmName."),

  // The build
  BAD_OPTION("-A%s=%s cannot be read. Write langchain4j, spring-ai, or both with a comma between."),
  BREAKING_CHANGE(
      "These changes break callers that rely on the lock file %s:%s\nUndo them, or accept them: compile once with"
          + " -Atenon.lock.update, or delete the file and compile. Then commit the new file."),
  BAD_LOCK("The lock file %s cannot be used: %s."),
  MISSING_RUNTIME("Generated code needs %s. Add dev.tenon:tenon-runtime as a dependency%s."),
  NAME_TAKEN("%s cannot be written: %s. Rename the class that has this name, or this one."),
  PROCESSOR_FAULT("Tenon's processor failed on %s. Please report this as a bug: %s");

  /** Whether a problem stops the build. */
  public enum Severity {
    ERROR,
    WARNING
  }

  private final Severity severity;
  private final String template;

  Problem(String template) {
    this(Severity.ERROR, template);
  }

  Problem(Severity severity, String template) {
    this.severity = severity;
    this.template = template;
  }

  /** Whether this stops the build. */
  public Severity severity() {
    return severity;
  }

  /** The code that starts the message, and that {@code @SuppressWarnings} takes. */
  public String code() {
    return "tenon:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The whole message, with its code. */
  public String message(Object... details) {
    return "[" + code() + "] " + String.format(Locale.ROOT, template, details);
  }
}
