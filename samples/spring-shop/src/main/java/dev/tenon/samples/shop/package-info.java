/** A Spring Boot shop whose customers chat with an agent. */
@NullMarked
package dev.tenon.samples.shop;

import org.jspecify.annotations.NullMarked;
