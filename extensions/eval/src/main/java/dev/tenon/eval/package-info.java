/** Scores an agent on a dataset. Start at {@link dev.tenon.eval.Evaluation}. */
@NullMarked
package dev.tenon.eval;

import org.jspecify.annotations.NullMarked;
