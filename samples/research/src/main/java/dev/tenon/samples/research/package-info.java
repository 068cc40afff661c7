/** A ReWOO agent that answers from a small encyclopedia. */
@NullMarked
package dev.tenon.samples.research;

import org.jspecify.annotations.NullMarked;
