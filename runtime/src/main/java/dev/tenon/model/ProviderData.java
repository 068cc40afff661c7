package dev.tenon.model;

/**
 * What a provider needs back unchanged on later turns, such as signatures and reasoning items.
 *
 * @param format names the wire format that wrote it; any other ignores it
 * @param json the data, in a form that only that format knows
 */
public record ProviderData(String format, String json) {}
