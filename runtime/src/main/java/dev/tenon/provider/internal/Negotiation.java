package dev.tenon.provider.internal;

import dev.tenon.model.ChatRequest;
import dev.tenon.provider.internal.Offers.Offer;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.ServerErrors;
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
  /** What to go back to, and to report, if the change that is being tried does not help. */
  private record BeforeChange(WireFormat format, Fault fault, boolean wasGuess) {}

  private final ChatRequest request;
  private final Offers offers;
  private final Set<String> heard = new HashSet<>();
  private WireFormat format;
  private Offer offer;
  private boolean sendsData = true;
  private boolean guessed;
  private @Nullable BeforeChange beforeChange;

  Negotiation(ChatRequest request, WireFormat format, Offers offers) {
    this.request = request;
    this.format = format;
    this.offers = offers;
    this.offer = offers.best(request, format.parameterNames);
  }

  WireFormat format() {
    return format;
  }

  Offer offer() {
    return offer;
  }

  /** Whether provider data goes back with the messages. */
  boolean sendsData() {
    return sendsData;
  }

  /** Moves on to the next way, or throws if there is none. */
  void refused(Fault fault) {
    String error = fault.serverSaid().toLowerCase(Locale.ROOT);
    if (sendsData && format.blamesProviderData(error) && hasOwnData()) {
      sendsData = false;
      return;
    }
    boolean isNew = heard.add(error);
    Optional<WireFormat> next = isNew ? format.avoiding(error) : Optional.empty();
    if (next.isEmpty() && ServerErrors.blamesMedia(error) && request.hasMedia()) {
      throw fault; // Only leaving it out would help, and that would change the question.
    }
    Fault cause = fault;
    // A new complaint shows that the last change helped, unless it may be about a guess.
    if (next.isEmpty() && beforeChange != null && (!isNew || beforeChange.wasGuess())) {
      cause = beforeChange.fault();
      use(beforeChange.format());
    }
    boolean guesses = next.isEmpty() && !guessed;
    if (guesses) {
      guessed = true;
      next = format.otherWay(request.messages());
    }
    beforeChange = next.isEmpty() ? null : new BeforeChange(format, cause, guesses);
    if (next.isPresent()) {
      use(next.get());
    } else {
      Fault last = cause;
      offer = offers.lessThan(offer, request).orElseThrow(() -> last);
    }
  }

  private boolean hasOwnData() {
    return request.messages().stream()
        .flatMap(message -> message.providerData().stream())
        .anyMatch(data -> data.format().equals(format.dataFormat));
  }

  private void use(WireFormat other) {
    format = other;
    Offer anew = offers.best(request, format.parameterNames);
    offer = anew.tools().renamed().isLike(offer.tools().renamed()) ? offer : anew;
  }
}
