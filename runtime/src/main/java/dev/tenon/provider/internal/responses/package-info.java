/** OpenAI Responses. Not part of the API. */
@NullMarked
package dev.tenon.provider.internal.responses;

import org.jspecify.annotations.NullMarked;
