package dev.tenon.provider.internal;

import dev.tenon.model.ChatRequest;
import dev.tenon.provider.internal.ParameterNames.Renamed;
import dev.tenon.provider.internal.http.Fault;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which one request is put, each after the one before was refused. What the refusal
 * names is changed first. But servers word a refusal in too many ways to rely on, so the format's
 * guess is tried next, and then ever fewer schemas.
 */
final class Negotiation {
  private final ChatRequest request;
  private final Derivations derivations;
  private final ParameterNames names;
  private final Set<String> heard = new HashSet<>();
  private WireFormat format;
  private Renamed renamed;
  private Offer offer;
  private boolean sendsData = true;
  private boolean guessed;

  /** What to go back to, and to report, if the change that is being tried does not help. */
  private record BeforeChange(WireFormat format, Fault fault, boolean wasGuess) {}

  private @Nullable BeforeChange beforeChange;

  Negotiation(
      ChatRequest request, WireFormat format, Derivations derivations, ParameterNames names) {
    this.request = request;
    this.format = format;
    this.derivations = derivations;
    this.names = names;
    this.renamed = names.of(request.tools(), format.parameterNames());
    this.offer = derivations.offerFor(sent());
  }

  WireFormat format() {
    return format;
  }

  Renamed renamed() {
    return renamed;
  }

  Offer offer() {
    return offer;
  }

  Transcript conversation() {
    Transcript all =
        Transcript.of(
            request.messages(), format.dataFormat(), format::takesCallId, renamed::toSent);
    return sendsData ? all : all.withoutProviderData();
  }

  void accepted() {
    derivations.accepted(sent(), offer);
  }

  /** Moves on to the next way, or throws if there is none. */
  void refused(Fault fault) {
    String error = fault.serverSaid().toLowerCase(Locale.ROOT);
    if (format.blamesProviderData(error) && conversation().hasProviderData()) {
      sendsData = false;
      return;
    }
    boolean isNew = heard.add(error);
    Optional<WireFormat> next = isNew ? format.avoiding(error) : Optional.empty();
    Fault cause = fault;
    // A new complaint shows that the last change helped, unless it may be about a guess.
    if (next.isEmpty() && beforeChange != null && (!isNew || beforeChange.wasGuess())) {
      cause = beforeChange.fault();
      use(beforeChange.format());
    }
    boolean guesses = next.isEmpty() && !guessed;
    if (guesses) {
      guessed = true;
      next = format.otherWay(conversation());
    }
    beforeChange = next.isEmpty() ? null : new BeforeChange(format, cause, guesses);
    if (next.isPresent()) {
      use(next.get());
      return;
    }
    Optional<Offer> less = derivations.lessThan(offer, sent());
    if (less.isEmpty()) {
      throw cause;
    }
    offer = less.get();
  }

  private void use(WireFormat other) {
    format = other;
    Renamed before = renamed;
    renamed = names.of(request.tools(), format.parameterNames());
    if (!renamed.tools().equals(before.tools())) {
      offer = derivations.offerFor(sent());
    }
  }

  private ChatRequest sent() {
    return renamed.names().isEmpty() ? request : request.withTools(renamed.tools());
  }
}
