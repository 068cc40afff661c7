package dev.tenon.tests.soak;

/** What one request meets. Its name and number are the run's input, and so reach the model. */
enum Trouble {
  NONE("echo"),
  MODEL_ERROR("echo"),
  RATE_LIMIT("echo"),
  CUT_OFF_STREAM("echo"),
  MODEL_TIMEOUT("echo"),
  TOOL_EXCEPTION("fail"),
  TOOL_TIMEOUT("hang"),
  APPROVED("refund"),
  NEVER_APPROVED("refund"),
  CHAT("echo"),
  BAD_REQUEST("echo"),
  DISCONNECT("echo"),
  STALLED_SENDER("echo"),
  STALLED_READER("flood");

  final String tool;

  Trouble(String tool) {
    this.tool = tool;
  }

  String input(int number) {
    return "soak-" + name() + "-" + number;
  }
}
