/** Helpers shared by Tenon's own modules. Not part of the API: anything here may change. */
@NullMarked
package dev.tenon.internal;

import org.jspecify.annotations.NullMarked;
