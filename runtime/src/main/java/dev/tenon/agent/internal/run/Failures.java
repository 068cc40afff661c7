package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hooks;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Disclosure;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import java.util.List;
import java.util.stream.Stream;

/** Turns what an application's code threw into what a run may say of it. */
final class Failures {
  private Failures() {}

  /** Why the run ends, after its loop, a hook or a store threw this. */
  static Stop ofRun(Throwable thrown, Scope scope) {
    if (thrown instanceof Stop stop) {
      return stop;
    }
    Agent agent = scope.agent();
    // A workflow engine puts a run away with an Error, which is nothing to log.
    String words =
        thrown instanceof Error && scope.host().isReplaying()
            ? thrown.getClass().getName()
            : describe(thrown, agent.spec().loop(), agent, scope.hooks());
    return new Stop(Status.CRASHED, agent.name() + " crashed: " + words, thrown);
  }

  static ModelException ofModel(RuntimeException thrown, Agent agent, Hooks hooks) {
    if (thrown instanceof ModelException typed) {
      return typed;
    }
    ChatModel model = requireNonNullElse(agent.spec().model(), ModelCaller.ABSENT);
    String text = model.name() + " failed: " + describe(thrown, model, agent, hooks);
    return new ModelException(ModelException.Kind.UNAVAILABLE, text, Usage.NONE, thrown);
  }

  /**
   * Words without a library's message. The classes of the thrower, store and hooks tell whose code
   * is whose.
   */
  static String describe(Throwable thrown, Object thrower, Agent agent, Hooks hooks) {
    Stream<?> around = Stream.concat(hooks.modelInterceptors().stream(), hooks.carriers().stream());
    List<Class<?>> own =
        Stream.concat(Stream.of(thrower, agent.spec().conversations()), around)
            .<Class<?>>map(Object::getClass)
            .toList();
    return new Disclosure(agent.name(), "", own).words(thrown);
  }
}
