/** ReAct: the model thinks, calls a tool, reads the result, and goes on until it can answer. */
@NullMarked
package dev.tenon.agent.react;

import org.jspecify.annotations.NullMarked;
