package dev.tenon.processor.kotlin;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns KDoc into the Javadoc that says the same. */
final class KDoc {
  private static final Pattern NAMING_TAG =
      Pattern.compile("(?m)^[ \\t]*@(?:property|param)(?:\\s*\\[(\\S+)]|\\s+`?([^\\s`]+)`?)");

  /** A span of code, or a link: {@code [name]}, {@code [label][name]} or {@code [label](url)}. */
  private static final Pattern CODE_OR_LINK =
      Pattern.compile(
          "`[^`]*`|(?<![\\w\\]])\\[(?:([^\\[\\]]+)](?:\\[[\\w.]+]|\\(\\S+?\\))|([\\p{L}_][\\p{L}\\w.]*)])");

  private KDoc() {}

  static String toJavadoc(String kdoc) {
    String tagged = NAMING_TAG.matcher(kdoc).replaceAll(" @param $1$2");
    return CODE_OR_LINK
        .matcher(tagged)
        .replaceAll(found -> Matcher.quoteReplacement(text(found)))
        .replaceAll("(?m)^([ \\t]*)[*+] ", "$1- ")
        .replace("&", "&amp;")
        .replace("<", "&lt;");
  }

  private static String text(MatchResult found) {
    return found.group(found.group(1) != null ? 1 : found.group(2) != null ? 2 : 0);
  }
}
