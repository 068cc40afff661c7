package dev.tenon.server;

import dev.tenon.internal.Texts;
import java.util.Optional;
import java.util.function.Function;

/** Who may do what with saved runs. */
final class Roles {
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
      return isApprover(headers)
          ? requireApprover(headers)
          : Optional.ofNullable(approvals.user())
              .map(user -> user.apply(headers))
              .filter(name -> !name.isBlank());
    } catch (IllegalArgumentException stranger) {
      return Optional.empty();
    }
  }

  private boolean isApprover(RequestHeaders headers) {
    try {
      requireApprover(headers);
      return true;
    } catch (HttpError refused) {
      return false;
    }
  }
}
