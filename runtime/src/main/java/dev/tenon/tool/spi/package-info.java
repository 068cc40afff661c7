/**
 * What generated code calls. It is not meant to be written by hand.
 *
 * <p>Generated code implements {@link dev.tenon.tool.spi.Dispatcher} and {@link
 * dev.tenon.tool.spi.Output.Writer}. Only the runtime implements the other interfaces.
 */
@NullMarked
package dev.tenon.tool.spi;

import org.jspecify.annotations.NullMarked;
