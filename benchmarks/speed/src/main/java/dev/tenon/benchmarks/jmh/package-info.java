/** The measurements that JMH makes. */
@NullMarked
package dev.tenon.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
