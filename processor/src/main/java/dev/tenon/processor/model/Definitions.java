package dev.tenon.processor.model;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.model.Shape.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The enums, structures and unions that references stand for, in the order they were met. */
public record Definitions(Map<String, Shape> byKey) {
  /** What a reference stands for. Any other shape stands for itself. */
  public Shape resolve(Shape shape) {
    return shape instanceof Reference reference
        ? requireNonNull(byKey.get(reference.key()))
        : shape;
  }

  /** Every shape in these slots, at any depth and once each. A union's variants are among them. */
  public List<Shape> reachedFrom(List<Slot> slots) {
    List<Shape> reached = new ArrayList<>();
    Set<Shape> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Slot> unseen = new ArrayDeque<>(slots);
    while (!unseen.isEmpty()) {
      Shape shape = resolve(unseen.remove().shape());
      if (seen.add(shape)) {
        reached.add(shape);
        if (shape instanceof Shape.Union union) {
          union.variants().forEach(variant -> reached.add(variant.structure()));
        }
        unseen.addAll(shape.parts());
      }
    }
    return reached;
  }
}
