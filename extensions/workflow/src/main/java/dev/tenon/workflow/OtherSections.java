package dev.tenon.workflow;

import dev.tenon.workflow.internal.config.Section;
import java.util.List;

/** Checks the keys of the sections that the agent is not made from. */
final class OtherSections {
  private static final List<String> UNSUPPORTED =
      List.of(
          "middleware",
          "memory",
          "object_stores",
          "optimizer",
          "retrievers",
          "ttc_strategies",
          "authentication",
          "trainers",
          "trainer_adapters",
          "trajectory_builders",
          "finetuning");

  private OtherSections() {}

  static void check(Section config, Llms llms) {
    checkGeneral(config.section("general"));
    checkEval(config.section("eval"), llms);
    UNSUPPORTED.forEach(key -> config.unsupported(key, ""));
    config.allow("base");
    config.warnOfUnknownKeys();
  }

  static String summary(Section config) {
    return String.join(
        "\n",
        "Configuration Summary:",
        "--------------------",
        "Workflow Type: " + Declaration.typeOf(config.section("workflow")).orElseThrow(),
        "Number of Functions: " + config.section("functions").keys().size(),
        "Number of Function Groups: " + config.section("function_groups").keys().size(),
        "Number of LLMs: " + config.section("llms").keys().size(),
        "");
  }

  private static void checkGeneral(Section general) {
    // This one only chooses among Python's event loops.
    general.allow("use_uvloop");
    for (String key :
        List.of(
            "telemetry",
            "per_user_workflow_timeout",
            "per_user_workflow_cleanup_interval",
            "enable_per_user_monitoring")) {
      general.unsupported(key, "");
    }
    Section frontEnd = general.section("front_end");
    frontEnd.allow(
        "_type",
        "type",
        "root_path",
        "host",
        "port",
        "reload",
        "workers",
        "scheduler_address",
        "db_url",
        "max_running_async_jobs",
        "dask_workers",
        "dask_log_level",
        "dask_worker_memory_limit",
        "dask_threads_per_worker",
        "step_adaptor",
        "workflow",
        "evaluate",
        "evaluate_item",
        "endpoints",
        "cors",
        "use_gunicorn",
        "runner_class",
        "object_store",
        "disable_legacy_routes",
        "enable_interactive_extensions",
        "oauth2_callback_path");
    for (String key :
        List.of(
            "max_concurrency",
            "identity_header",
            "identity_authentication",
            "accepted_identity_credentials")) {
      frontEnd.unsupported(key, "");
    }
    frontEnd.whole("port", 0, 65_535);
    frontEnd.warnOfUnknownKeys();
    general.warnOfUnknownKeys();
  }

  private static void checkEval(Section eval, Llms llms) {
    Section general = eval.section("general");
    general.allow(
        "workflow_alias",
        "output_dir",
        "output",
        "dataset",
        "profiler",
        "validate_llm_endpoints",
        "per_input_user_id");
    general.integer("max_concurrency", 1);
    general.warnOfUnknownKeys();
    Section evaluators = eval.section("evaluators");
    for (String name : evaluators.keys()) {
      Section evaluator = evaluators.section(name);
      Declaration.typeOf(evaluator);
      llms.keyIn(evaluator);
    }
    eval.warnOfUnknownKeys();
  }
}
