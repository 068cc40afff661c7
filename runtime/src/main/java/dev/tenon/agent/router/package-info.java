/** Router: examples or one model call pick the branch that answers. */
@NullMarked
package dev.tenon.agent.router;

import org.jspecify.annotations.NullMarked;
