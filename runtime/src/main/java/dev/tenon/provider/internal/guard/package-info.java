/** Checks that a self-hosted server gives its model the whole request. Not part of the API. */
@NullMarked
package dev.tenon.provider.internal.guard;

import org.jspecify.annotations.NullMarked;
