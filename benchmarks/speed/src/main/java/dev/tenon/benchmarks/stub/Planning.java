package dev.tenon.benchmarks.stub;

import dev.tenon.benchmarks.work.Pauses;
import dev.tenon.benchmarks.work.Plan;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A scripted planner and solver. It writes the plan that a request names, at the pace named. */
public final class Planning implements ScriptedServer.Script {
  /** The seed that stands for three steps that take no time. */
  public static final int TRIVIAL = 0;

  private static final Pattern REQUEST =
      Pattern.compile("Follow plan (\\d+), written in (\\d+) ms");

  public static String request(int seed, Duration writing) {
    return "Follow plan " + seed + ", written in " + writing.toMillis() + " ms.";
  }

  public static Plan plan(int seed) {
    return seed == TRIVIAL ? Plan.wide(3) : Plan.random(seed);
  }

  @Override
  public void reply(String request, Reply reply) throws IOException, InterruptedException {
    MatchResult asked = REQUEST.matcher(request).results().findFirst().orElseThrow();
    String text = plan(Integer.parseInt(asked.group(1))).replyTo(request);
    Duration writing =
        Duration.ofMillis(request.contains(Pauses.FINISHED) ? 0 : Long.parseLong(asked.group(2)));
    if (Json.parse(request).path("stream").asBoolean()) {
      reply.stream(text, writing);
    } else {
      Thread.sleep(writing.toMillis());
      reply.say(text);
    }
  }
}
