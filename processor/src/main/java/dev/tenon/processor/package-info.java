/** The annotation processor: read, check, write. Only the processor classes' names are API. */
@NullMarked
package dev.tenon.processor;

import org.jspecify.annotations.NullMarked;
