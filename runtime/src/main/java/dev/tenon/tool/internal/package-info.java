/** Reads arguments and writes results, behind {@code tool.spi}. Not API. */
@NullMarked
package dev.tenon.tool.internal;

import org.jspecify.annotations.NullMarked;
