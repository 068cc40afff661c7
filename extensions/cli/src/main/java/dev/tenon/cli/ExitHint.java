package dev.tenon.cli;

import java.util.concurrent.atomic.AtomicBoolean;

/** Tells a person who interrupts the process what to do next. */
record ExitHint(Terminal terminal, String advice) {
  // Runs that work side by side would each say it.
  private static final AtomicBoolean SHOWN = new AtomicBoolean();

  interface Work<T, E extends Exception> {
    T get() throws E;
  }

  <T, E extends Exception> T during(Work<T, E> work) throws E {
    Thread hook = new Thread(this::show);
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      return work.get();
    } finally {
      withdraw(hook);
    }
  }

  private void show() {
    if (!SHOWN.getAndSet(true)) {
      terminal.err().println(("\nInterrupted. " + advice).stripTrailing());
    }
  }

  private static void withdraw(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      // The hint is being shown, and is true.
    }
  }
}
