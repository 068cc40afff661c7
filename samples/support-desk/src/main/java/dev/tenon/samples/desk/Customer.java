package dev.tenon.samples.desk;

/** Whom a request is from. It reaches the tools past the model, which cannot choose another. */
record Customer(String name) {}
