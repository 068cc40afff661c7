/** Reads CSV and JSON files of questions, for evaluations and routers. This is not API. */
@NullMarked
package dev.tenon.workflow.internal.dataset;

import org.jspecify.annotations.NullMarked;
