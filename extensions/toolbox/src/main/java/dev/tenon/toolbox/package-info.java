/** Ready-made tools: web and Wikipedia search, the date and time, and an exact calculator. */
@NullMarked
package dev.tenon.toolbox;

import org.jspecify.annotations.NullMarked;
