/** Checks of generated toolsets against the contract, by means that share no code with them. */
@NullMarked
package dev.tenon.tests.binding;

import org.jspecify.annotations.NullMarked;
