/** Language models, in no provider's vocabulary. */
@NullMarked
package dev.tenon.model;

import org.jspecify.annotations.NullMarked;
