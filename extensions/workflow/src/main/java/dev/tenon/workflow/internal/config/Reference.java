package dev.tenon.workflow.internal.config;

/** A name that stands for something declared elsewhere, and the option in which it was written. */
public record Reference(String name, Place place, String option) {}
