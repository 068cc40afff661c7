/** What is measured: the tools, their arguments, and random plans. */
@NullMarked
package dev.tenon.benchmarks.work;

import org.jspecify.annotations.NullMarked;
