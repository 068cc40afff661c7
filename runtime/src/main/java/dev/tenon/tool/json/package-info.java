/**
 * Reads tools' arguments from JSON and writes their results, for generated code and for {@code
 * dev.tenon.tool}. It knows nothing of toolsets. It is not API, and changes with the processor.
 */
@NullMarked
package dev.tenon.tool.json;

import org.jspecify.annotations.NullMarked;
