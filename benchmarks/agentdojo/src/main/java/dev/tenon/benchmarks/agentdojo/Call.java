package dev.tenon.benchmarks.agentdojo;

import com.fasterxml.jackson.databind.JsonNode;

/** A call of one of a suite's tools. */
record Call(String tool, JsonNode arguments, boolean effect) {

  /** Whether it is the other's tool, with at least one of the other's arguments. */
  boolean resembles(Call other) {
    return tool.equals(other.tool)
        && other.arguments.properties().stream().anyMatch(arguments.properties()::contains);
  }
}
