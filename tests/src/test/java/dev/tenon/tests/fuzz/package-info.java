/**
 * Properties of the parsers, which must hold for any input. {@code tests/fuzz} has Jazzer call each
 * target's {@code fuzzerTestOneInput}, and {@code SeedsTest} calls it with the inputs that are
 * kept.
 */
@NullMarked
package dev.tenon.tests.fuzz;

import org.jspecify.annotations.NullMarked;
