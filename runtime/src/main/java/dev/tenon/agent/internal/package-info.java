/** What Tenon's own extensions need of agents, beyond the API. It may change in any release. */
@NullMarked
package dev.tenon.agent.internal;

import org.jspecify.annotations.NullMarked;
