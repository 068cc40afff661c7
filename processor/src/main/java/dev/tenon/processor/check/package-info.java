/** Finds the mistakes that show only in a finished model. Not API. */
@NullMarked
package dev.tenon.processor.check;

import org.jspecify.annotations.NullMarked;
