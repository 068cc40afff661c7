/**
 * What generated code calls. It is not meant to be written by hand.
 *
 * <p>A class that one release's processor wrote runs on every later runtime, so nothing here is
 * ever removed or changes its meaning. Generated code implements {@link
 * dev.tenon.tool.spi.Dispatcher} and {@link dev.tenon.tool.spi.Output.Writer}. Only the runtime
 * implements the other interfaces, which may gain methods.
 */
@NullMarked
package dev.tenon.tool.spi;

import org.jspecify.annotations.NullMarked;
