package dev.tenon.processor.model;

/** Which way a value travels. One class may have a setter but no getter, or the reverse. */
public enum Direction {
  /** From the model's JSON to Java. */
  INPUT,
  /** From Java to JSON. */
  OUTPUT
}
