/** Auto-configuration for Spring Boot. Start with {@link dev.tenon.spring.Agents}. */
@NullMarked
package dev.tenon.spring;

import org.jspecify.annotations.NullMarked;
