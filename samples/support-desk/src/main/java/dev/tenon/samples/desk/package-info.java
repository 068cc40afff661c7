/** A support desk over SQLite, whose refunds wait for approval. */
@NullMarked
package dev.tenon.samples.desk;

import org.jspecify.annotations.NullMarked;
