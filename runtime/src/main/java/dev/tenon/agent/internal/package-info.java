/** The entry to the engine, which joins the running of loops with their journals. */
@NullMarked
package dev.tenon.agent.internal;

import org.jspecify.annotations.NullMarked;
