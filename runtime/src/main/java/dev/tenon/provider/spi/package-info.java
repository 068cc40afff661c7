/**
 * What any adapter of a model's API needs, whoever makes its requests: a conversation and schemas
 * in forms that providers take, the calls that a reply means, and the kinds of failure. It is for
 * Tenon's own formats and extensions, and is of one version with them.
 */
@NullMarked
package dev.tenon.provider.spi;

import org.jspecify.annotations.NullMarked;
