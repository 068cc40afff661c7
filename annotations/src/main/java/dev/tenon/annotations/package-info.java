/** The annotations that Tenon's processor reads. */
@NullMarked
package dev.tenon.annotations;

import org.jspecify.annotations.NullMarked;
