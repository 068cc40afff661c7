/** ReWOO: the model writes a whole plan, which is checked and run as a graph, and then answers. */
@NullMarked
package dev.tenon.agent.rewoo;

import org.jspecify.annotations.NullMarked;
