/** Each library doing the same work, as its documentation advises. */
@NullMarked
package dev.tenon.benchmarks.contenders;

import org.jspecify.annotations.NullMarked;
