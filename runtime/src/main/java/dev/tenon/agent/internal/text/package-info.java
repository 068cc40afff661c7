/** Reads what models really write: fences, labels, brackets, and arguments in any dress. */
@NullMarked
package dev.tenon.agent.internal.text;

import org.jspecify.annotations.NullMarked;
