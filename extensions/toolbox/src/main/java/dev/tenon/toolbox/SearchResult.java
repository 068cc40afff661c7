package dev.tenon.toolbox;

/**
 * A page that a search found.
 *
 * @param title the page's title
 * @param url the page's address
 * @param text the start of the page, or the part of it that matched
 */
public record SearchResult(String title, String url, String text) {}
