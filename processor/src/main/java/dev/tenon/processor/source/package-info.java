/**
 * Shows the program that is being compiled: its types, annotations, comments and class files. Not
 * API.
 */
@NullMarked
package dev.tenon.processor.source;

import org.jspecify.annotations.NullMarked;
