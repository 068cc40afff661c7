/** One run of one agent: its limits, its steps, and the calls of models and tools. */
@NullMarked
package dev.tenon.agent.internal.run;

import org.jspecify.annotations.NullMarked;
