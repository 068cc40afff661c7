/** Runs a checked plan, and keeps what its steps gave. Not for applications. */
@NullMarked
package dev.tenon.agent.rewoo.run;

import org.jspecify.annotations.NullMarked;
