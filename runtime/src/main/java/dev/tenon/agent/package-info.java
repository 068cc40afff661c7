/** Agents, and the {@link dev.tenon.agent.Run} through which every loop reaches the world. */
@NullMarked
package dev.tenon.agent;

import org.jspecify.annotations.NullMarked;
