/** Messages at rest, for Tenon's own stores and hosts. It may change in any release. */
@NullMarked
package dev.tenon.model.spi;

import org.jspecify.annotations.NullMarked;
