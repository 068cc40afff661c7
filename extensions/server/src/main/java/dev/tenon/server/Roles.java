package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.Optional;
import java.util.function.Function;

/** Who may do what with saved runs. */
final class Roles {
  private static final String CLIENT = "X-Tenon-Client";

  private final Settings settings;
  private final Approvals approvals;

  Roles(Settings settings, Approvals approvals) {
    this.settings = settings;
    this.approvals = approvals;
  }

  /** Refuses anyone but an approver, and gives their name if the server knows it. */
  Optional<String> requireApprover(RequestHeaders headers) {
    Function<RequestHeaders, String> approver = approvals.approver();
    if (approver == null && settings.approverToken() == null) {
      throw new HttpError(
          403,
          "no_approver",
          "This server has no approver, so no one may list runs or decide on one. Give its builder an approverToken or an approver.");
    }
    if (settings.approverToken() != null && !settings.hasApproverToken(headers)) {
      throw new HttpError(
          403, "approver_token_needed", "This needs the approvers' token as the bearer token.");
    }
    try {
      return approver == null
          ? Optional.empty()
          : Optional.of(
              Optional.ofNullable(approver.apply(headers))
                  .filter(name -> !name.isBlank())
                  .orElseThrow(() -> new IllegalArgumentException("You are not an approver.")));
    } catch (IllegalArgumentException e) {
      throw new HttpError(403, "not_an_approver", Texts.messageOf(e));
    }
  }

  /** Where the server knows no users, the run's id is the proof. */
  boolean mayRead(RequestHeaders headers, StoredRun run) {
    Function<RequestHeaders, String> user = approvals.user();
    try {
      return user == null || isApprover(headers) || run.requester().equals(user.apply(headers));
    } catch (IllegalArgumentException stranger) {
      return false;
    }
  }

  /** What the server knows a reader as, if it knows. */
  Optional<String> nameOf(RequestHeaders headers) {
    try {
      return isApprover(headers) ? requireApprover(headers) : userOf(headers);
    } catch (IllegalArgumentException stranger) {
      return Optional.empty();
    }
  }

  /** What the request's token or login is. */
  ObjectNode describe(RequestHeaders headers) {
    ObjectNode json = Json.object();
    try {
      userOf(headers).ifPresent(name -> json.put("user", name));
    } catch (IllegalArgumentException stranger) {
      // An approver need not be a user.
    }
    boolean approves = isApprover(headers);
    json.put("approver", approves);
    if (approves) {
      requireApprover(headers).ifPresent(name -> json.put("approver_name", name));
    }
    String how =
        settings.approverToken() != null
            ? "token"
            : approvals.approver() != null ? "login" : "none";
    return json.put("approvals", approvals.pauses() ? how : "none");
  }

  /** Whose conversations the request is about: its user's or, with no name, its client's. */
  String requireOwner(RequestHeaders headers) {
    try {
      return ownerOf(headers);
    } catch (IllegalArgumentException e) {
      throw new HttpError(400, "invalid_header", Texts.messageOf(e));
    }
  }

  boolean owns(RequestHeaders headers, Turn turn) {
    try {
      return ownerOf(headers).equals(turn.owner());
    } catch (IllegalArgumentException stranger) {
      return false;
    }
  }

  boolean ownsOrApproves(RequestHeaders headers, Turn turn) {
    return owns(headers, turn) || isApprover(headers);
  }

  private String ownerOf(RequestHeaders headers) {
    return userOf(headers)
        .map(name -> Turn.digest("user", name))
        .or(
            () ->
                headers
                    .first(CLIENT)
                    .filter(key -> key.length() >= 16 && key.length() <= 200)
                    .map(key -> Turn.digest("client", key)))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Send the header "
                        + CLIENT
                        + ", a random key of 16 to 200 characters that says whose conversations these are."));
  }

  private Optional<String> userOf(RequestHeaders headers) {
    return Optional.ofNullable(approvals.user())
        .map(user -> user.apply(headers))
        .filter(name -> !name.isBlank());
  }

  /** Whether the server has no token, no users and no approver. */
  boolean areAllAlike() {
    return !settings.access().hasToken()
        && settings.approverToken() == null
        && approvals.user() == null
        && approvals.approver() == null;
  }

  boolean isApprover(RequestHeaders headers) {
    try {
      requireApprover(headers);
      return true;
    } catch (HttpError refused) {
      return false;
    }
  }
}
