/** A ReAct agent that does arithmetic with five tools. */
@NullMarked
package dev.tenon.samples.calculator;

import org.jspecify.annotations.NullMarked;
