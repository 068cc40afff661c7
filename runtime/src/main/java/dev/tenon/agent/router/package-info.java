/** Router: one model call picks the branch that answers. */
@NullMarked
package dev.tenon.agent.router;

import org.jspecify.annotations.NullMarked;
