package dev.tenon.processor.model;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.model.Shape.Reference;
import java.util.Map;

/** The enums, structures and unions that references stand for, in the order they were met. */
public record Definitions(Map<String, Shape> byKey) {
  /** What a reference stands for. Any other shape stands for itself. */
  public Shape resolve(Shape shape) {
    return shape instanceof Reference reference
        ? requireNonNull(byKey.get(reference.key()))
        : shape;
  }
}
