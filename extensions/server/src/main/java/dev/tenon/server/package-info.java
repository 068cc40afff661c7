/** Serves an agent over HTTP. Start at {@link dev.tenon.server.AgentServer}. */
@NullMarked
package dev.tenon.server;

import org.jspecify.annotations.NullMarked;
