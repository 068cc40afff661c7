/** What the extensions for other frameworks share. It names none of their types, and is not API. */
@NullMarked
package dev.tenon.peers;

import org.jspecify.annotations.NullMarked;
