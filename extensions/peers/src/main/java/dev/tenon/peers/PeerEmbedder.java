package dev.tenon.peers;

import dev.tenon.internal.Checks;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.spi.Batches;
import dev.tenon.provider.spi.Fault;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** Another framework's embedding model, held to Tenon's contract. Retries are left to it. */
public abstract class PeerEmbedder implements Embedder, Framework {
  private final String name;

  /** The name is the user's, since neither framework tells which server a model asks. */
  protected PeerEmbedder(String name) {
    Checks.require(!name.isBlank(), "An embedder needs a name, under which its vectors are kept.");
    this.name = name;
  }

  /** Asks, and waits. The thread is interrupted when the vectors are no longer wanted. */
  protected abstract List<float[]> ask(List<String> texts);

  @Override
  public final List<float[]> embed(List<String> texts, Cancellation cancellation) {
    try {
      return Batches.embed(
          name(), texts, Batches.USUAL_SIZE, batch -> await(List.copyOf(batch), cancellation));
    } catch (Fault fault) {
      throw Failures.explain(name(), this, fault);
    }
  }

  private List<float[]> await(List<String> batch, Cancellation cancellation) {
    try {
      return PeerRequest.run(this, ChatCall.whole(cancellation), call -> () -> copies(batch))
          .orElseThrow(() -> new Fault(Kind.CANCELLED));
    } catch (ExecutionException e) {
      throw Failures.faultIn(e, this);
    }
  }

  /** A model may keep the arrays that it gives, and the caller may change them. */
  private List<float[]> copies(List<String> batch) {
    return ask(batch).stream().map(float[]::clone).toList();
  }

  @Override
  public final String name() {
    return framework() + ":" + name;
  }

  @Override
  public final String toString() {
    return name();
  }
}
