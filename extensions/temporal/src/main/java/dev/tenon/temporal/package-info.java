/** Runs agents as Temporal workflows, with their model and tool calls as activities. */
@NullMarked
package dev.tenon.temporal;

import org.jspecify.annotations.NullMarked;
