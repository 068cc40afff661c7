/** The workflow and its activities, which Temporal needs to be public. This is not API. */
@NullMarked
package dev.tenon.temporal.internal;

import org.jspecify.annotations.NullMarked;
