/** Finds tools, registries and typed agents, and reads them into the model. Not API. */
@NullMarked
package dev.tenon.processor.read;

import org.jspecify.annotations.NullMarked;
