/** Function types for workflow files, with the names that the NeMo Agent Toolkit's examples use. */
@NullMarked
package dev.tenon.samples.examples;

import org.jspecify.annotations.NullMarked;
