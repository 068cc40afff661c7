package dev.tenon.tool.json;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON of one call: arguments that are read, their faults, and then a result. */
public final class Exchange {
  private final String text;
  private final boolean isCheck;
  private final Faults faults;
  private @Nullable Class<?> lacking;
  private @Nullable Object @Nullable [] javaArguments;
  private @Nullable Class<?> view;
  private boolean returned;
  private Secrecy secrecy = Secrecy.NONE;
  private @Nullable Output result;

  private Exchange(String text, boolean isCheck, boolean allowsPending) {
    this.text = text;
    this.isCheck = isCheck;
    this.faults = new Faults("arguments", allowsPending);
  }

  /** For a call whose tool runs if these arguments are sound. */
  public static Exchange toRun(String arguments) {
    return new Exchange(arguments, /* isCheck= */ false, /* allowsPending= */ false);
  }

  /** For a call that ends once its arguments are read. Those of a plan may not all be known. */
  public static Exchange toCheck(String arguments, boolean isOfPlan) {
    return new Exchange(arguments, /* isCheck= */ true, isOfPlan);
  }

  /** Takes what gives the file for a reference, or throws an exception whose words say why not. */
  public void findFilesBy(Function<String, Object> finder) {
    faults.findFilesBy(finder);
  }

  /** The arguments as they were written. */
  public String text() {
    return text;
  }

  /** The arguments. */
  public Value arguments() {
    return new Value(faults, parse());
  }

  /**
   * The arguments of a tool with one required parameter, whose value may come bare.
   *
   * @param takesText whether a string is that value, and so is never read as JSON
   */
  public Value argumentsOr(String parameter, boolean takesText) {
    Object parsed = parse();
    if (parsed instanceof Members || parsed == Token.SKIPPED) {
      return new Value(faults, parsed);
    }
    if (!takesText
        && parsed instanceof String json
        && Parser.tryParse(json, 0) instanceof Members inside
        && inside.has(parameter)) {
      return new Value(faults, inside);
    }
    Members members = new Members();
    members.add(parameter, parsed);
    return new Value(faults, members);
  }

  /** Notes that the caller's context has no value for a parameter of this type. */
  public void lack(Class<?> type) {
    lacking = lacking == null ? type : lacking;
  }

  /** The first type of which the caller's context had no value. */
  public Optional<Class<?>> lacking() {
    return Optional.ofNullable(lacking);
  }

  /** Whether nothing is lacking, and nothing that was read has a fault. */
  public boolean isSound() {
    return lacking == null && faults.isEmpty();
  }

  /** Whether the tool is to run. */
  public boolean mayRun() {
    return !isCheck && isSound();
  }

  /**
   * The faults for a model, with these words for what a constructor or an adapter threw.
   *
   * @param each is given the path and the message of each fault
   */
  public String describeFaults(
      Function<Throwable, String> words, BiConsumer<List<Object>, String> each) {
    return faults.describe(words, each);
  }

  /** The first exception behind a fault. */
  public @Nullable Throwable cause() {
    return faults.cause();
  }

  /** Keeps what a method that did not run would have got, if all of it is known. */
  public void keep(@Nullable Object[] arguments) {
    javaArguments = faults.gaps() == 0 ? arguments : null;
  }

  /** What was kept, as a value that equals another of the same contents. */
  public Optional<Object> javaMeaning() {
    return javaArguments == null ? Optional.empty() : JavaMeaning.of(javaArguments);
  }

  /** Notes that the method has returned, so that a later failure is one of its result. */
  public void returned() {
    returned = true;
  }

  /** Takes the entries of the tool's {@code hide} and {@code show}. */
  public void hideAndShow(List<String> hide, List<String> show) {
    secrecy = new Secrecy(hide, show);
  }

  /**
   * Whether the tool, or an annotation of Jackson's, keeps a property of this class from a model.
   */
  public boolean hides(Class<?> owner, String name) {
    return secrecy.hides(owner, name, name)
        || HiddenProperties.hides(owner, Object.class, name, name);
  }

  /** Takes the tool's {@code @JsonView}. */
  public void view(Class<?> view) {
    this.view = view;
  }

  /** The place to write the result. */
  public Output startResult() {
    result = new Output(secrecy).view(view).after(faults.graphIfAny());
    return result;
  }

  /** Where in the result writing stopped, which is empty at its root. */
  public String resultPath() {
    return result == null ? "" : result.path();
  }

  /** Whether the method has returned. */
  public boolean hasReturned() {
    return returned;
  }

  private Object parse() {
    Object parsed = faults.parse(text);
    return parsed == Token.NULL || parsed == Token.MISSING ? new Members() : parsed;
  }
}
