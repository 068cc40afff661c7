/** Tenon's tools in Spring AI, and Spring AI's models in Tenon. */
@NullMarked
package dev.tenon.springai;

import org.jspecify.annotations.NullMarked;
