/** The lock file: what callers rely on, and the changes that would break them. */
@NullMarked
package dev.tenon.processor.lock;

import org.jspecify.annotations.NullMarked;
