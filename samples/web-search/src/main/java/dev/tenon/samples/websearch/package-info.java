/** ReAct in the JSON dialect over a web search. */
@NullMarked
package dev.tenon.samples.websearch;

import org.jspecify.annotations.NullMarked;
