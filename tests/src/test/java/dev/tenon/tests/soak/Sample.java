package dev.tenon.tests.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the server holds at one moment, by {@code jcmd} and Linux's {@code /proc}. */
record Sample(long heapKib, long threads, long handles, long journals) {

  /** Leaves a histogram of the heap in the folder, which shows what a leak is made of. */
  static Sample of(Process server, Path folder, int minute)
      throws IOException, InterruptedException {
    Path histogram = folder.resolve("heap-" + minute + ".txt");
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    // This collects all garbage first.
    new ProcessBuilder(jcmd, "" + server.pid(), "GC.class_histogram")
        .redirectErrorStream(true)
        .redirectOutput(histogram.toFile())
        .start()
        .waitFor();
    List<String> lines = Files.readAllLines(histogram);
    String total = lines.get(lines.size() - 1);
    if (!total.startsWith("Total")) {
      throw new IOException("jcmd failed: " + total);
    }
    Path process = Path.of("/proc", "" + server.pid());
    return new Sample(
        Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) >> 10,
        entriesOf(process.resolve("task")),
        entriesOf(process.resolve("fd")),
        entriesOf(folder.resolve("runs")));
  }

  private static long entriesOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.count();
    }
  }
}
