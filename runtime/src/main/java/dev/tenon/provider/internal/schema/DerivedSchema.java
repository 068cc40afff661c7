package dev.tenon.provider.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A schema as a provider takes it.
 *
 * @param strict whether it is in the form that the provider enforces
 */
public record DerivedSchema(JsonNode json, boolean strict) {}
