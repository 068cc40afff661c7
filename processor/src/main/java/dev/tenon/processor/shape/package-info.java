/** Reads a Java type into its shape in JSON, as Jackson would see it. Not API. */
@NullMarked
package dev.tenon.processor.shape;

import org.jspecify.annotations.NullMarked;
