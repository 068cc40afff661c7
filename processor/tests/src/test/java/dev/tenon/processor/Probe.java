package dev.tenon.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type and a sample of it, with the lines that follow. {@link JacksonParityTest} has the format.
 *
 * @param sample a Java expression, or null where the type is only read
 */
record Probe(int number, boolean isRead, String type, String sample, List<String> checks) {
  private static final Pattern START =
      Pattern.compile("(probe|result|argument) (.+?)(?: <- (.+))?");

  static List<Probe> of(Case one) {
    List<Probe> probes = new ArrayList<>();
    for (String line : one.checks()) {
      Matcher start = START.matcher(line);
      if (start.matches()) {
        boolean isRead = !start.group(1).equals("result");
        probes.add(
            new Probe(probes.size(), isRead, start.group(2), start.group(3), new ArrayList<>()));
      } else if (!probes.isEmpty() && !line.startsWith("rejects ")) {
        probes.get(probes.size() - 1).checks().add(line);
      }
    }
    return probes;
  }

  /** The case's class, with a tool that gives each sample and one that takes each type. */
  static String source(Case one) {
    List<String> body = new ArrayList<>(one.body());
    body.add("public static Object taken;");
    for (Probe probe : of(one)) {
      String tool = "@Tool(\"d\") public static ";
      if (probe.sample() != null) {
        body.add(
            "%s%s %s() throws Exception { return %s; }"
                .formatted(tool, probe.type(), probe.giver(), probe.sample()));
      }
      if (probe.isRead()) {
        body.add(
            "%svoid %s(%s value) { taken = value; }".formatted(tool, probe.taker(), probe.type()));
      }
    }
    return new Case(one.title(), one.packageName(), body, one.checks()).source();
  }

  String giver() {
    return "give" + number;
  }

  String taker() {
    return "take" + number;
  }

  /** What follows the word on each line that starts with it. */
  List<String> lines(String word) {
    return checks.stream()
        .filter(line -> (line + " ").startsWith(word + " "))
        .map(line -> line.substring(word.length()).strip())
        .toList();
  }
}
