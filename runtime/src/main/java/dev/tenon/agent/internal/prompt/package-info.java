/** Fits what the loops send to the model that gets it. All guidance for small models is here. */
@NullMarked
package dev.tenon.agent.internal.prompt;

import org.jspecify.annotations.NullMarked;
