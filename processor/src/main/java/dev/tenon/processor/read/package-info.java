/** Turns the compiler's elements into the model. Not API. */
@NullMarked
package dev.tenon.processor.read;

import org.jspecify.annotations.NullMarked;
