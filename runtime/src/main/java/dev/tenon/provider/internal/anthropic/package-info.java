/** Anthropic Messages. Not part of the API. */
@NullMarked
package dev.tenon.provider.internal.anthropic;

import org.jspecify.annotations.NullMarked;
