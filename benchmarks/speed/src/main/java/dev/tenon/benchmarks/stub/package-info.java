/** A scripted model behind the Chat Completions API, on loopback. */
@NullMarked
package dev.tenon.benchmarks.stub;

import org.jspecify.annotations.NullMarked;
