/** Reads a planner's reply into steps. Not for applications. */
@NullMarked
package dev.tenon.agent.rewoo.read;

import org.jspecify.annotations.NullMarked;
