/**
 * A long run of {@code tenon serve} under faults, for {@code tests/soak}. It needs only the JDK.
 */
@NullMarked
package dev.tenon.tests.soak;

import org.jspecify.annotations.NullMarked;
