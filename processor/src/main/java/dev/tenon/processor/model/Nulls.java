package dev.tenon.processor.model;

/**
 * What {@code @JsonSetter} has stand for a null in an input: as the value, and as one of its items.
 * Each is JSON, or empty where the null is to be left out.
 */
public record Nulls(String value, String items) {}
