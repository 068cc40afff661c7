/** Runs AgentDojo's tasks and injections through Tenon's loops, with scripted models. */
@NullMarked
package dev.tenon.benchmarks.agentdojo;

import org.jspecify.annotations.NullMarked;
