/** The processor under real build tools, in projects that are edited and built again. */
@NullMarked
package dev.tenon.tests.builds;

import org.jspecify.annotations.NullMarked;
