/**
 * The expressions in a plan's strings: read by {@code Parser}, typed by {@code Checker} and run by
 * {@code Evaluator}, all behind {@code Template}. It is no part of the API.
 */
@NullMarked
package dev.tenon.agent.rewoo.expression;

import org.jspecify.annotations.NullMarked;
