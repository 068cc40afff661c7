/** What the extensions for other frameworks share. It names none of their types. */
@NullMarked
package dev.tenon.provider.internal.peer;

import org.jspecify.annotations.NullMarked;
