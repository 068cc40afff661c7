package dev.tenon.processor.write;

import com.palantir.javapoet.NameAllocator;

/** Gives out legal and distinct names within one scope. */
final class Identifiers {
  private final NameAllocator allocator = new NameAllocator();

  String newName(String suggestion) {
    // With no tag, JavaPoet draws a secure random UUID for each name.
    return allocator.newName(suggestion, new Object());
  }
}
