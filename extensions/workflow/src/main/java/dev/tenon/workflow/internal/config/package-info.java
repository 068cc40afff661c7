/** A workflow file as a tree that knows where each value was written. This is not API. */
@NullMarked
package dev.tenon.workflow.internal.config;

import org.jspecify.annotations.NullMarked;
