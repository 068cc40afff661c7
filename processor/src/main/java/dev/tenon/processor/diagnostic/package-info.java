/** Every error and warning that the processor reports. Not API. */
@NullMarked
package dev.tenon.processor.diagnostic;

import org.jspecify.annotations.NullMarked;
