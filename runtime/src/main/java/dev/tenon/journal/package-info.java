/** Where runs are written down, so that they can be resumed, replayed and traced. */
@NullMarked
package dev.tenon.journal;

import org.jspecify.annotations.NullMarked;
