/** A router that hands each request to one of three advisors. */
@NullMarked
package dev.tenon.samples.advisors;

import org.jspecify.annotations.NullMarked;
