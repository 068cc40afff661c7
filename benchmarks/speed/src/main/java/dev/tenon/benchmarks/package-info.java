/** Runs the measurements, each contender in JVMs of its own, and reports them. */
@NullMarked
package dev.tenon.benchmarks;

import org.jspecify.annotations.NullMarked;
