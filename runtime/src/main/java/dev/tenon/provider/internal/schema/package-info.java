/** Derives each provider's dialect from the neutral JSON Schema. Not part of the API. */
@NullMarked
package dev.tenon.provider.internal.schema;

import org.jspecify.annotations.NullMarked;
