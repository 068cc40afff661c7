/**
 * Agents from YAML files in the NeMo Agent Toolkit's format. Start at {@link
 * dev.tenon.workflow.Workflow}.
 */
@NullMarked
package dev.tenon.workflow;

import org.jspecify.annotations.NullMarked;
