/** Measures the loops on a real model, with public datasets. */
@NullMarked
package dev.tenon.benchmarks.accuracy;

import org.jspecify.annotations.NullMarked;
