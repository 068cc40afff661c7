/** Models behind an HTTP API. Start at {@link dev.tenon.provider.Models}. */
@NullMarked
package dev.tenon.provider;

import org.jspecify.annotations.NullMarked;
