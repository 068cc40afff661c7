package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Approvals;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What the caller hands to tools past the model: values by type, such as a tenant, and approvals. A
 * tool gets it by declaring a parameter of this type. It is immutable.
 */
public final class ToolContext {
  private static final ToolContext EMPTY = new ToolContext(Map.of(), "", "");

  private final Map<Class<?>, Object> values;

  private final String callId;
  private final String key;

  private ToolContext(Map<Class<?>, Object> values, String callId, String key) {
    this.values = values;

    this.callId = callId;
    this.key = key;
  }

  /** A context that holds nothing. */
  public static ToolContext empty() {
    return EMPTY;
  }

  /** A context that holds one value. */
  public static <T> ToolContext of(Class<T> type, T value) {
    return EMPTY.with(type, value);
  }

  /** This context with a value under exactly this type, in place of any earlier one. */
  public <T> ToolContext with(Class<T> type, T value) {
    Map<Class<?>, Object> more = new HashMap<>(values);
    more.put(type, requireNonNull(value));
    return new ToolContext(more, callId, key);
  }

  /**
   * This context with an approval of one tool for these arguments, character for character. A run
   * spends it on one call. Outside a run nothing counts its uses, so it lets every such call with
   * this context through.
   */
  public ToolContext withApproval(String tool, String arguments) {
    return with(Approvals.class, Approvals.in(this).plus(ToolCall.of(tool, arguments)));
  }

  /** This context for the call with the given id. */
  public ToolContext withCallId(String callId) {
    return new ToolContext(values, requireNonNull(callId), key);
  }

  /** This context for a call with the given {@link #idempotencyKey}. */
  public ToolContext withIdempotencyKey(String key) {
    return new ToolContext(values, callId, requireNonNull(key));
  }

  /** The value held under exactly this type. */
  public <T> Optional<T> find(Class<T> type) {
    return Optional.ofNullable(type.cast(values.get(type)));
  }

  /** The id of the call that is running, or the empty string where the caller gave none. */
  public String callId() {
    return callId;
  }

  /**
   * A key that is the same for every attempt at this call, also after a resume, and for no other
   * call. Pass it to a service that drops repeats. It is empty outside a run, unless the caller
   * gave one.
   */
  public String idempotencyKey() {
    return key;
  }

  /** Whether the call may run. In a run, asking uses up an approval that its caller gave. */
  boolean approves(String tool, String arguments) {
    return Approvals.in(this).allow(tool, arguments);
  }
}
