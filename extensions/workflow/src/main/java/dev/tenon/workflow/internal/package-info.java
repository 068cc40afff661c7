/** Reads the files that users bring. It is shared with Tenon's other modules, and is not API. */
@NullMarked
package dev.tenon.workflow.internal;

import org.jspecify.annotations.NullMarked;
