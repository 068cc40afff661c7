/**
 * What Tenon's extensions need to run agents elsewhere, as on Temporal. It may change in any
 * release.
 */
@NullMarked
package dev.tenon.agent.spi;

import org.jspecify.annotations.NullMarked;
