/** Tests for agents, without a model. It works with any test framework. */
@NullMarked
package dev.tenon.testing;

import org.jspecify.annotations.NullMarked;
