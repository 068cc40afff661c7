/** Spans and metrics of runs, by the GenAI conventions of OpenTelemetry. */
@NullMarked
package dev.tenon.otel;

import org.jspecify.annotations.NullMarked;
