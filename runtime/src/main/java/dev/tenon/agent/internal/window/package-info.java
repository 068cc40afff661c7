/**
 * Fits a loop's requests into its model's context. It edits requests, and knows nothing of runs.
 */
@NullMarked
package dev.tenon.agent.internal.window;

import org.jspecify.annotations.NullMarked;
