/** What the wire formats share. Not part of the API: it may change in any release. */
@NullMarked
package dev.tenon.provider.internal;

import org.jspecify.annotations.NullMarked;
