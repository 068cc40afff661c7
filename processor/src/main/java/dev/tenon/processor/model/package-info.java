/** What was read from the user's code, as immutable values. Not API. */
@NullMarked
package dev.tenon.processor.model;

import org.jspecify.annotations.NullMarked;
