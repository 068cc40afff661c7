package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Checks;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a model, and a loop, know about a tool. */
public final class ToolSpec {
  private static final String NO_PARAMETERS =
      "{\"type\":\"object\",\"properties\":{},\"additionalProperties\":false}";

  private final Builder values;

  private ToolSpec(Builder values) {
    this.values = values;
  }

  /** Starts a tool with no parameters, whose result may be any JSON. */
  public static Builder builder(String name) {
    return new Builder().name(name);
  }

  /** Starts a spec from this one. */
  public Builder toBuilder() {
    return values.copy();
  }

  /** The name that the model calls. */
  public String name() {
    return values.name;
  }

  /** What the tool does. It may be empty. */
  public String description() {
    return values.description;
  }

  /** Requests that the tool is right for. Only a router uses them. */
  public List<String> examples() {
    return values.examples;
  }

  /** The JSON Schema of the arguments. */
  public String inputSchema() {
    return values.inputSchema;
  }

  /** The JSON Schema of {@link ToolResult#json}. */
  public String outputSchema() {
    return values.outputSchema;
  }

  /** Whether the tool changes nothing. */
  public boolean readOnly() {
    return values.readOnly;
  }

  /** Whether a second call with the same arguments changes nothing more. */
  public boolean idempotent() {
    return values.idempotent;
  }

  /** Whether a call must overlap with no other call that has effects. */
  public boolean sequential() {
    return values.sequential;
  }

  /** Whether a call needs an approval of its exact arguments. */
  public boolean requiresApproval() {
    return values.requiresApproval;
  }

  /** Whether the result is the run's answer. */
  public boolean returnDirect() {
    return values.returnDirect;
  }

  /** Whether the result, or the text of an error, may hold what outsiders wrote. */
  public boolean untrusted() {
    return values.untrusted;
  }

  /** The parameters, by their names in JSON, that may take untrusted text with no approval. */
  public Set<String> acceptsUntrusted() {
    return values.acceptsUntrusted;
  }

  /**
   * How untrusted text reached one call. Only the spec that an interceptor or a listener is given
   * for that call has any, and it {@link #requiresApproval} if they are a reason for that.
   */
  public List<Influence> influences() {
    return values.influences;
  }

  /** How long a call may take. */
  public Optional<Duration> timeout() {
    return Optional.ofNullable(values.timeout);
  }

  /** A value attached for the application's or an extension's use. The model never sees it. */
  public <T> Optional<T> tag(Class<T> type) {
    return Optional.ofNullable(type.cast(values.tags.get(type)));
  }

  @Override
  public String toString() {
    return "ToolSpec[" + name() + "]";
  }

  /** Collects the parts of a spec. Each method sets what the accessor of its name returns. */
  public static final class Builder {
    private String name = "";
    private String description = "";
    private List<String> examples = List.of();
    private String inputSchema = NO_PARAMETERS;
    private String outputSchema = "{}";
    private boolean readOnly;
    private boolean idempotent;
    private boolean sequential;
    private boolean requiresApproval;
    private boolean returnDirect;
    private boolean untrusted;
    private Set<String> acceptsUntrusted = Set.of();
    private List<Influence> influences = List.of();
    private @Nullable Duration timeout;
    private Map<Class<?>, Object> tags = Map.of();

    private Builder() {}

    /** Sets the name, which must be one that every provider takes. */
    public Builder name(String name) {
      if (!isLegal(name)) {
        throw new IllegalArgumentException(
            "\""
                + name
                + "\" cannot be a tool's name: use up to 64 ASCII letters, digits, _ and -,"
                + " starting with a letter or _");
      }
      this.name = name;
      return this;
    }

    /** Sets the description. */
    public Builder description(String description) {
      this.description = requireNonNull(description);
      return this;
    }

    /** Sets the example requests, none of which may be blank. */
    public Builder examples(String... requests) {
      this.examples = Checks.examples(Arrays.asList(requests), name);
      return this;
    }

    /** Sets the schema of the arguments. */
    public Builder inputSchema(String inputSchema) {
      this.inputSchema = requireNonNull(inputSchema);
      return this;
    }

    /** Sets the schema of the result. */
    public Builder outputSchema(String outputSchema) {
      this.outputSchema = requireNonNull(outputSchema);
      return this;
    }

    /** Says whether the tool changes nothing. */
    public Builder readOnly(boolean readOnly) {
      this.readOnly = readOnly;
      return this;
    }

    /** Says whether a call can be repeated safely. */
    public Builder idempotent(boolean idempotent) {
      this.idempotent = idempotent;
      return this;
    }

    /** Says whether a call must run apart from other effects. */
    public Builder sequential(boolean sequential) {
      this.sequential = sequential;
      return this;
    }

    /** Says whether a call needs approval. */
    public Builder requiresApproval(boolean requiresApproval) {
      this.requiresApproval = requiresApproval;
      return this;
    }

    /** Says whether the result ends the run. */
    public Builder returnDirect(boolean returnDirect) {
      this.returnDirect = returnDirect;
      return this;
    }

    /** Says whether the result may hold what outsiders wrote. */
    public Builder untrusted(boolean untrusted) {
      this.untrusted = untrusted;
      return this;
    }

    /** Sets the parameters that may take untrusted text. */
    public Builder acceptsUntrusted(String... parameters) {
      this.acceptsUntrusted = Collections.unmodifiableSet(new LinkedHashSet<>(List.of(parameters)));
      return this;
    }

    /** Sets how untrusted text reached one call. Programs do not call this. */
    public Builder influences(List<Influence> influences) {
      this.influences = List.copyOf(influences);
      return this;
    }

    /** Sets how long a call may take. */
    public Builder timeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero()) {
        throw new IllegalArgumentException("A timeout must be positive, but was " + timeout);
      }
      this.timeout = timeout;
      return this;
    }

    /** Attaches a value under its type. */
    public <T> Builder tag(Class<T> type, T value) {
      Map<Class<?>, Object> more = new HashMap<>(tags);
      more.put(type, requireNonNull(value));
      tags = more;
      return this;
    }

    /** Makes the spec. */
    public ToolSpec build() {
      return new ToolSpec(copy());
    }

    private Builder copy() {
      Builder copy = new Builder();
      copy.name = name;
      copy.description = description;
      copy.examples = examples;
      copy.inputSchema = inputSchema;
      copy.outputSchema = outputSchema;
      copy.readOnly = readOnly;
      copy.idempotent = idempotent;
      copy.sequential = sequential;
      copy.requiresApproval = requiresApproval;
      copy.returnDirect = returnDirect;
      copy.untrusted = untrusted;
      copy.acceptsUntrusted = acceptsUntrusted;
      copy.influences = influences;
      copy.timeout = timeout;
      copy.tags = tags;
      return copy;
    }

    // A loop, since loading the regex engine would slow every program's start.
    private static boolean isLegal(String name) {
      for (int i = 0; i < name.length(); i++) {
        char c = name.charAt(i);
        boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
        if (!letter && (i == 0 || !((c >= '0' && c <= '9') || c == '-'))) {
          return false;
        }
      }
      return !name.isEmpty() && name.length() <= 64;
    }
  }
}
