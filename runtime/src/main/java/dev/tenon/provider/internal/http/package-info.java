/** HTTP, event streams, errors and retries. Not part of the API. */
@NullMarked
package dev.tenon.provider.internal.http;

import org.jspecify.annotations.NullMarked;
