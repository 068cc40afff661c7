/** Journals and conversations in a database that replicas share. */
@NullMarked
package dev.tenon.jdbc;

import org.jspecify.annotations.NullMarked;
