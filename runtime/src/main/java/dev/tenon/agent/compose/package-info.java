/** Agents made of other agents, one after another or side by side, with no model of their own. */
@NullMarked
package dev.tenon.agent.compose;

import org.jspecify.annotations.NullMarked;
