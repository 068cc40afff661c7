/** A language model that runs in this process, and needs no key and no server. */
@NullMarked
package dev.tenon.local;

import org.jspecify.annotations.NullMarked;
