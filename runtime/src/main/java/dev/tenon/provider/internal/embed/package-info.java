/** Embedders behind HTTP APIs. */
@NullMarked
package dev.tenon.provider.internal.embed;

import org.jspecify.annotations.NullMarked;
