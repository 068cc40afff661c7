package dev.tenon.processor;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * One section of a case file: {@code == title}, the body of a class {@code Subject}, then {@code
 * --} and the checks. Each case has a package of its own, so that all compile together.
 */
record Case(String title, String packageName, List<String> body, List<String> checks) {
  /** One line, so that the body's lines keep their numbers, plus one. */
  static final String IMPORTS =
      "import com.fasterxml.jackson.annotation.*; import dev.tenon.annotations.*;"
          + " import jakarta.validation.constraints.*; import java.math.*; import java.time.*;"
          + " import java.util.*; import java.util.concurrent.*;"
          + " import org.jspecify.annotations.Nullable;";

  static List<Case> read(String... resources) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (String resource : resources) {
      for (String section : ("\n" + text(resource)).split("\n== ", -1)) {
        if (!section.isEmpty()) {
          String[] halves = section.split("\n--\n", 2);
          List<String> lines = halves[0].lines().toList();
          List<String> checks = halves.length == 1 ? List.of() : halves[1].strip().lines().toList();
          cases.add(
              new Case(
                  lines.get(0), "case" + cases.size(), lines.subList(1, lines.size()), checks));
        }
      }
    }
    return cases;
  }

  static String text(String resource) throws IOException {
    try (InputStream in = Case.class.getResourceAsStream("/" + resource)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  String className() {
    return packageName + ".Subject";
  }

  /** The toolset of the nested type {@code Target} if there is one, else that of the subject. */
  String toolsetName() {
    boolean nested =
        body.stream().anyMatch(line -> line.matches(".*(class|enum|interface) Target\\b.*"));
    return className() + (nested ? "_TargetToolset" : "Toolset");
  }

  String source() {
    return "package "
        + packageName
        + "; "
        + IMPORTS
        + " public class Subject {\n"
        + String.join("\n", body)
        + "\n}\n";
  }
}
