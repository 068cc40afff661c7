/**
 * Shows a Kotlin class as its author declared it, where kapt's stubs and class files show what the
 * JVM makes of it. Nothing of Kotlin's library is loaded until such a class is met.
 */
@NullMarked
package dev.tenon.processor.kotlin;

import org.jspecify.annotations.NullMarked;
