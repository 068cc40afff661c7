package dev.tenon.benchmarks.work;

import dev.tenon.annotations.Tool;

/** The tool that plans are made of. */
public final class Pauses {
  /** What a step's result says before its number. */
  public static final String FINISHED = "finished step ";

  /** Waits. */
  @Tool(readOnly = true)
  public String pause(int step, int millis, String needs) throws InterruptedException {
    Thread.sleep(millis);
    return FINISHED + step;
  }
}
