/** A payment that waits for a person, because its account came from a mail. */
@NullMarked
package dev.tenon.samples.inbox;

import org.jspecify.annotations.NullMarked;
