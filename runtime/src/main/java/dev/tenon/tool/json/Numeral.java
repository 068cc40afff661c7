package dev.tenon.tool.json;

/** A JSON number as it was written. A small integer is a {@code Long} instead. */
record Numeral(String text) {
  @Override
  public String toString() {
    return text;
  }
}
