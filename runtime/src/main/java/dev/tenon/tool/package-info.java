/** Tools as a model sees them and as an application calls them. */
@NullMarked
package dev.tenon.tool;

import org.jspecify.annotations.NullMarked;
