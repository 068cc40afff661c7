/** Gemini generateContent. Not part of the API. */
@NullMarked
package dev.tenon.provider.internal.gemini;

import org.jspecify.annotations.NullMarked;
