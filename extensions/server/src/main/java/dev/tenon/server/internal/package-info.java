/** What Tenon's servers share. It is not API. */
@NullMarked
package dev.tenon.server.internal;

import org.jspecify.annotations.NullMarked;
