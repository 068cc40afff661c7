/** Turns a checked model into schemas and Java source. Not API. */
@NullMarked
package dev.tenon.processor.write;

import org.jspecify.annotations.NullMarked;
