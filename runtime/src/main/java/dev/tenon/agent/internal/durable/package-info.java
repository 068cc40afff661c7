/** Runs that have a journal: recording, replay, and calls that wait for a person. */
@NullMarked
package dev.tenon.agent.internal.durable;

import org.jspecify.annotations.NullMarked;
