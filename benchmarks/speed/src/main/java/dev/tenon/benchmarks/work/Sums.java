package dev.tenon.benchmarks.work;

import dev.tenon.annotations.Tool;

/** The one tool that the scripted server calls. */
public final class Sums {
  /** Adds two numbers. */
  @Tool
  public int add(int a, int b) {
    return a + b;
  }
}
