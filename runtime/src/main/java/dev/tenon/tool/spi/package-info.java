/** What generated code calls. Stable across releases, but not meant to be written by hand. */
@NullMarked
package dev.tenon.tool.spi;

import org.jspecify.annotations.NullMarked;
