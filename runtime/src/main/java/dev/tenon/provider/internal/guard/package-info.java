/** OpenAI Chat Completions, and the servers that imitate it. Not part of the API. */
@NullMarked
package dev.tenon.provider.internal.guard;

import org.jspecify.annotations.NullMarked;
