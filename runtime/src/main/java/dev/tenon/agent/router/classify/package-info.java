/** Ranks a router's branches by the vectors of their examples. Not for applications. */
@NullMarked
package dev.tenon.agent.router.classify;

import org.jspecify.annotations.NullMarked;
