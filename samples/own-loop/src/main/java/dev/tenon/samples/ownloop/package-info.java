/** An agent loop written by hand from the building blocks. */
@NullMarked
package dev.tenon.samples.ownloop;

import org.jspecify.annotations.NullMarked;
