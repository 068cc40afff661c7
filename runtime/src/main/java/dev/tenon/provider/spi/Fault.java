package dev.tenon.provider.spi;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Texts;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A failure on its way to becoming a {@link ModelException}. The server's words are kept apart, so
 * that keys are taken out of them in one place.
 */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 600;

  /** Servers quote the part of a request that they refuse, which may be a user's file. */
  private static final Pattern BASE64 =
      Pattern.compile("(?<=;base64,)[\\p{Alnum}+/=\\\\]++|[\\p{Alnum}+/=\\\\]{48,}+");

  private final Kind kind;
  private String serverSaid = "";
  private @Nullable String advice;
  private boolean mayPass;
  private boolean blamesBody;
  private boolean hidesData;
  private @Nullable Duration serverDelay;
  private transient Usage usage = Usage.NONE;
  private int attempts = 1;

  /** A fault in the usual words for its kind. */
  public Fault(Kind kind) {
    this(kind, usualWords(kind));
  }

  /** What happened is a clause, such as "the reply was cut off". */
  public Fault(Kind kind, String happened) {
    super(happened);
    this.kind = kind;
    this.mayPass = kind == Kind.RATE || kind == Kind.UNAVAILABLE || kind == Kind.TIMEOUT;
  }

  static String usualWords(Kind kind) {
    return Wording.of(kind).happened();
  }

  /** Adds the server's own words. */
  public Fault quoting(String serverSaid) {
    this.serverSaid = serverSaid;
    return this;
  }

  /** Says what to do, in place of the advice for its kind. */
  public Fault advising(String advice) {
    this.advice = advice;
    return this;
  }

  /** Adds what a client threw. */
  public Fault causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  /** Adds to the tokens that it has cost. */
  public Fault costing(Usage more) {
    usage = usage.plus(more);
    return this;
  }

  /** Says how often the request was made. */
  public Fault afterAttempts(int attempts) {
    this.attempts = attempts;
    return this;
  }

  /** Notes the wait that the server asks for, unless the amount makes no sense. */
  public Fault delayedBy(@Nullable String amount, int millisEach) {
    try {
      double millis = amount == null ? -1 : Double.parseDouble(amount) * millisEach;
      serverDelay = millis >= 0 ? Duration.ofMillis((long) Math.ceil(millis)) : serverDelay;
    } catch (NumberFormatException notANumber) {
      // It may be a date, which is read elsewhere.
    }
    return this;
  }

  /** Overrules what its kind implies about {@link #mayPass()}. */
  public Fault mayPass(boolean mayPass) {
    this.mayPass = mayPass;
    return this;
  }

  /** Whether the same request might succeed later. */
  public boolean mayPass() {
    return mayPass;
  }

  /** Says that a part of the reply has been passed on, so that no other request can replace it. */
  public Fault tooLate() {
    return mayPass(false).blamingBody(false);
  }

  Fault hidingData() {
    hidesData = true;
    return this;
  }

  Fault blamingBody(boolean blamesBody) {
    this.blamesBody = blamesBody;
    return this;
  }

  /** Whether the server might take the request with another body. */
  public boolean blamesBody() {
    return blamesBody;
  }

  /** What went wrong. */
  public Kind kind() {
    return kind;
  }

  /** The server's own words, which may hold a key. */
  public String serverSaid() {
    return serverSaid;
  }

  /** The wait that the server asks for. */
  public @Nullable Duration serverDelay() {
    return serverDelay;
  }

  /**
   * Words it for a person: what happened, what the server said, and what to do.
   *
   * @param keySource where the key came from
   * @param hideKey takes the key out of a text
   */
  public ModelException explain(
      String model, String server, String keySource, UnaryOperator<String> hideKey) {
    UnaryOperator<String> redact =
        text ->
            hidesData
                ? BASE64.matcher(hideKey.apply(text)).replaceAll("[data]")
                : hideKey.apply(text);
    StringBuilder message = new StringBuilder(model).append(": ").append(getMessage());
    if (attempts > 1) {
      message.append(", after ").append(attempts).append(" attempts");
    }
    // On one line, so that a server's text cannot forge log lines or steer a terminal.
    String shortened = Texts.shorten(redact.apply(serverSaid), LONGEST_QUOTE);
    String quote = shortened.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    message.append(quote.isEmpty() ? "" : ": " + quote).append(quote.endsWith(".") ? " " : ". ");
    if (serverDelay != null && serverDelay.toSeconds() > 0) {
      message.append("The server asks for a wait of " + serverDelay.toSeconds() + " s. ");
    }
    message.append(
        requireNonNullElse(advice, Wording.of(kind).advice().formatted(server, keySource)));
    Throwable cause = getCause();
    boolean causeIsSafe = cause != null && redact.apply(cause.toString()).equals(cause.toString());
    return new ModelException(
        kind, hideKey.apply(message.toString().strip()), usage, causeIsSafe ? cause : null);
  }

  /** The usual words for a kind. Advice may name the server first, and the key's source second. */
  private record Wording(String happened, String advice) {
    static Wording of(Kind kind) {
      return switch (kind) {
        case KEY ->
            new Wording(
                "the key is missing or was refused", "Check %2$s, and that it may use this model.");
        case QUOTA ->
            new Wording(
                "the account's credit or quota is used up",
                "Add credit or raise the account's limit.");
        case RATE ->
            new Wording(
                "too many requests",
                "Try later, allow more attempts, or limit concurrent requests.");
        case CONTEXT_LENGTH ->
            new Wording(
                "the request is too long for the model",
                "Shorten the input or the tools' results, or use a larger context.");
        case REFUSAL ->
            new Wording("the model or a content filter declined", "Reword the request.");
        case CUT_OFF ->
            new Wording(
                "the reply was cut off at the limit on output",
                "Raise the limit on output tokens, or ask for less.");
        case MALFORMED_CALL ->
            new Wording("the server rejected what the model wrote", "Asking again may help.");
        case BAD_REQUEST ->
            new Wording("the request was refused", "Check the model's name and settings.");
        case UNAVAILABLE -> new Wording("the server failed", "Check that %s is up, or try later.");
        case TIMEOUT ->
            new Wording("the server timed out", "If the model is just slow, raise the timeout.");
        case BAD_REPLY ->
            new Wording(
                "what came back is not a reply",
                "Check that %s is the API, and any proxy on the way to it.");
        case CANCELLED -> new Wording("the request was cancelled", "");
      };
    }
  }
}
