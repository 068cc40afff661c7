/**
 * What generated code implements, and how it is held to the runtime's version. It is not meant to
 * be written by hand. Generated code reads and writes with {@code dev.tenon.tool.json}.
 */
@NullMarked
package dev.tenon.tool.spi;

import org.jspecify.annotations.NullMarked;
