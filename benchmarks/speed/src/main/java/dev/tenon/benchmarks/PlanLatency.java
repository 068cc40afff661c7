package dev.tenon.benchmarks;

import dev.tenon.agent.Agent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.benchmarks.work.Pauses;
import dev.tenon.benchmarks.work.PausesToolset;
import dev.tenon.benchmarks.work.Plan;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** How close a whole ReWOO run comes to its plan's critical path, on a scripted model. */
final class PlanLatency {
  private static final int PLANS = 20;

  private PlanLatency() {}

  static void measure(Report report) throws IOException {
    for (int width = 1; width <= 100; width++) {
      millis(Plan.wide(width)); // To warm up.
    }
    List<Plan> plans = IntStream.rangeClosed(1, PLANS).mapToObj(Plan::random).toList();
    List<Double> ratios = plans.stream().map(plan -> millis(plan) / plan.criticalMillis()).toList();
    double path =
        Report.median(plans.stream().map(plan -> (double) plan.criticalMillis()).toList());
    report.table("plan_latency", "Critical path, ms", "Run / critical path", "At worst");
    report.row(
        PLANS + " random plans", path, fine(Report.median(ratios)), fine(Collections.max(ratios)));
    report.keep("plan_latency", Report.median(ratios));
  }

  private static double millis(Plan plan) {
    Agent agent =
        ReWooAgent.builder(plan.scriptedModel()).tools(PausesToolset.of(new Pauses())).build();
    long start = System.nanoTime();
    String answer = agent.run("Go").text();
    double millis = Report.millisSince(start);
    if (!answer.equals(plan.answer())) {
      throw new IllegalStateException("The solver saw " + answer);
    }
    return millis;
  }

  private static String fine(double ratio) {
    return String.format(Locale.ROOT, "%.3f", ratio);
  }
}
