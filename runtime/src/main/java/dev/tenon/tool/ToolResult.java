package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Credentials;
import dev.tenon.internal.Escapes;
import dev.tenon.internal.Json;
import dev.tenon.internal.References;
import dev.tenon.internal.Sources;
import dev.tenon.tool.json.CompiledSchema;
import dev.tenon.tool.json.Output;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a tool call gave: a value, or an error that the model can read. */
public final class ToolResult implements Output.Written {
  /** Why a call gave no value. More kinds may be added. */
  public enum Failure {
    /** No tool has that name. Nothing ran. */
    UNKNOWN_TOOL,
    /** The arguments were refused. Nothing ran. */
    BAD_ARGUMENTS,
    /** The call lacked an approval or a value from its context, or was held back. Nothing ran. */
    REFUSED,
    /** A person said no, or nobody said yes in time. Loops tell the model, and do not fail. */
    DENIED,
    /** The tool ran and failed. */
    FAILED,
    /** The tool did not end in time. It may still be running. */
    TIMED_OUT,
    /** The tool ran to its end, but its result could not be written. */
    UNWRITABLE_RESULT
  }

  private static final ToolResult DONE = new ToolResult("done", "null", null, null, null);

  private final String text;
  private final @Nullable String json;
  private final @Nullable Failure failure;
  private final @Nullable Throwable cause;
  private final @Nullable ToolCall unapproved;
  private List<String> untrustedSources = List.of();
  private List<Media> media = List.of();
  private List<Fault> faults = List.of();

  private ToolResult(
      String text,
      @Nullable String json,
      @Nullable Failure failure,
      @Nullable Throwable cause,
      @Nullable ToolCall unapproved) {
    this.text = requireNonNull(text);
    this.json = json;
    this.failure = failure;
    this.cause = cause;
    this.unapproved = unapproved;
  }

  /** A string, which the model reads as it is. */
  public static ToolResult ofText(String text) {
    return new ToolResult(text, null, null, null, null);
  }

  /** A value that is already valid JSON. */
  public static ToolResult ofJson(String json) {
    return new ToolResult(json, json, null, null, null);
  }

  /** A value that is already valid JSON, with a text of its own for the model to read. */
  public static ToolResult ofJson(String json, String text) {
    return new ToolResult(text, requireNonNull(json), null, null, null);
  }

  /** A file. The value is its reference, and the model is shown the file. */
  public static ToolResult of(Media file) {
    return ofText("").withMedia(file);
  }

  /**
   * What a person says that a call gave. JSON is the value that it writes, with every digit kept,
   * and anything else is a string.
   */
  public static ToolResult parse(String stated) {
    JsonNode value = Json.tryParse(stated).orElse(null);
    if (value == null || value.isTextual()) {
      return ofText(value == null ? stated : value.asText());
    }
    return value.isNull() ? DONE : ofJson(stated);
  }

  /**
   * JSON as a tool with this output schema would have written it.
   *
   * @throws IllegalArgumentException if it does not fit the schema
   */
  public static ToolResult fitting(String json, String outputSchema) {
    try {
      return ofJson(CompiledSchema.readResult(json, outputSchema));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("That is not what the tool returns. " + e.getMessage(), e);
    }
  }

  /** The result of a tool that returns nothing. */
  public static ToolResult done() {
    return DONE;
  }

  /** An error with the text that the model will read. */
  public static ToolResult error(Failure failure, String text) {
    return error(failure, text, null);
  }

  /** An error that keeps its cause for the application. Credentials in its text are masked. */
  public static ToolResult error(Failure failure, String text, @Nullable Throwable cause) {
    return new ToolResult(Credentials.masked(text), null, requireNonNull(failure), cause, null);
  }

  static ToolResult awaitingApproval(String text, ToolCall call) {
    return new ToolResult(text, null, Failure.REFUSED, null, call);
  }

  /** Whether the call gave no value. */
  public boolean isError() {
    return failure != null;
  }

  /** What the model reads: a string as it is, {@code done} for nothing, otherwise compact JSON. */
  public String text() {
    return text;
  }

  /** The value as JSON, as the output schema describes it. For an error, its text as a string. */
  @Override
  public String json() {
    return json != null ? json : Escapes.quote(text, new StringBuilder()).toString();
  }

  /** Whether the value was given a text of its own, so that neither follows from the other. */
  public boolean hasOwnText() {
    return json != null && !json.equals(text) && !equals(DONE);
  }

  /** False if the call was refused before the tool ran, and so left no effect. */
  public boolean ran() {
    return failure != Failure.UNKNOWN_TOOL
        && failure != Failure.BAD_ARGUMENTS
        && failure != Failure.REFUSED
        && failure != Failure.DENIED;
  }

  /** Why the call gave no value. */
  public Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  /** The exception behind an error. The model never sees it. */
  public Optional<Throwable> cause() {
    return Optional.ofNullable(cause);
  }

  /**
   * If the arguments were refused: the faults that the text lists. A journal does not keep them.
   */
  public List<Fault> faults() {
    return faults;
  }

  /** Only for a result that has just been made. */
  ToolResult withFaults(List<Fault> found) {
    faults = List.copyOf(found);
    return this;
  }

  /** If the call lacks nothing but an approval: the tool and the exact arguments to approve. */
  public Optional<ToolCall> awaitedApproval() {
    return Optional.ofNullable(unapproved);
  }

  /** If the call ended for want of an answer: its question. */
  public Optional<Question> awaitedAnswer() {
    return cause instanceof Question.Unanswered open
        ? Optional.of(open.question())
        : Optional.empty();
  }

  /**
   * The untrusted tools whose text this result, or this error, may hold. Empty if it is trusted.
   */
  public List<String> untrustedSources() {
    return untrustedSources;
  }

  /**
   * This result with more sources of untrusted text. {@link #done} holds no text, and gets none.
   */
  public ToolResult withUntrustedSources(Collection<String> sources) {
    if (equals(DONE) || untrustedSources.containsAll(sources)) {
      return this;
    }
    ToolResult marked = new ToolResult(text, json, failure, cause, unapproved);
    marked.untrustedSources = Sources.union(untrustedSources, sources);
    marked.media = media;
    marked.faults = faults;
    return marked;
  }

  /** The files that the model is shown with the text, which holds the reference of each. */
  @Override
  public List<Media> media() {
    return media;
  }

  /**
   * This result with more files. A reference that the text lacks is added, on a line of its own.
   */
  public ToolResult withMedia(List<Media> files) {
    if (files.isEmpty()) {
      return this;
    }
    ToolResult shown =
        new ToolResult(References.addedTo(text, files), json, failure, cause, unapproved);
    shown.untrustedSources = untrustedSources;
    shown.faults = faults;
    shown.media = Stream.concat(media.stream(), files.stream()).distinct().toList();
    return shown;
  }

  /** See {@link #withMedia(List)}. */
  public ToolResult withMedia(Media... files) {
    return withMedia(List.of(files));
  }

  @Override
  public String toString() {
    return failure == null ? text : failure + ": " + text;
  }
}
