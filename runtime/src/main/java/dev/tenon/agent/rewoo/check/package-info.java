/** Checks a plan's names, types and order before anything runs. Not for applications. */
@NullMarked
package dev.tenon.agent.rewoo.check;

import org.jspecify.annotations.NullMarked;
