package dev.tenon.provider;

import dev.tenon.internal.ModelNames;
import dev.tenon.internal.Names;
import dev.tenon.provider.Preset.Api;
import dev.tenon.provider.internal.chat.Quirk;
import java.util.List;
import java.util.Set;

/** The providers, in the order in which their keys are looked for. */
final class Presets {
  private static final String OPENAI_URL = "https://api.openai.com/v1";
  private static final Quirk[] OPENAI_QUIRKS = {Quirk.OPENAI_RULES, Quirk.COMPLETION_TOKENS};

  /** OpenAI itself. At any other address it becomes {@link #COMPATIBLE}. */
  static final Preset OPENAI =
      preset("openai", Api.RESPONSES, OPENAI_URL, "OPENAI", ModelNames.OPENAI);

  static final Preset COMPATIBLE = chat("compatible", "", "OPENAI", "");

  static final List<Preset> ALL =
      List.of(
          OPENAI,
          preset("openai-responses", Api.RESPONSES, OPENAI_URL, "OPENAI", ""),
          chat("openai-chat", OPENAI_URL, "OPENAI", "", OPENAI_QUIRKS),
          preset(
              "anthropic",
              Api.ANTHROPIC,
              "https://api.anthropic.com/v1",
              "ANTHROPIC",
              ModelNames.ANTHROPIC),
          new Preset(
              "gemini",
              Api.GEMINI,
              "https://generativelanguage.googleapis.com/v1beta",
              List.of("GEMINI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"),
              List.of("GOOGLE_API_KEY", "GEMINI_API_KEY"),
              ModelNames.GEMINI,
              Set.of()),
          chat(
              "nim",
              "https://integrate.api.nvidia.com/v1",
              "NVIDIA",
              ModelNames.NIM,
              Quirk.META_TEMPLATES),
          chat(
              "groq",
              "https://api.groq.com/openai/v1",
              "GROQ",
              ModelNames.GROQ,
              Quirk.TAKES_NO_REASONING),
          chat(
              "mistral",
              "https://api.mistral.ai/v1",
              "MISTRAL",
              ModelNames.MISTRAL,
              Quirk.MISTRAL_RULES,
              Quirk.NINE_CHARACTER_IDS,
              Quirk.NO_USER_AFTER_TOOL,
              Quirk.NO_STREAM_OPTIONS),
          chat(
              "deepseek",
              "https://api.deepseek.com",
              "DEEPSEEK",
              ModelNames.DEEPSEEK,
              Quirk.CALLS_NEED_REASONING),
          chat("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER", ModelNames.OPENROUTER),
          azure("azure", Api.AZURE_CHAT, OPENAI_QUIRKS),
          azure("azure-responses", Api.AZURE_RESPONSES),
          chat(
              "ollama",
              "http://localhost:11434/v1",
              "OLLAMA",
              "",
              Quirk.GRAMMARS,
              Quirk.DROPS_TOOL_CONSTRAINTS),
          chat(
              "llama-server",
              "http://localhost:" + Preset.LLAMA_PORT + "/v1",
              "LLAMA",
              "",
              Quirk.GRAMMARS,
              Quirk.PARALLEL_ON_REQUEST),
          chat("vllm", "http://localhost:8000/v1", "VLLM", "", Quirk.META_TEMPLATES),
          COMPATIBLE);

  private Presets() {}

  static Preset named(String name) {
    for (Preset preset : ALL) {
      if (Names.alike(preset.name(), name)) {
        return preset;
      }
    }
    throw new IllegalArgumentException(Names.unknown("provider", name, Models.providers()));
  }

  /** One whose variables are PREFIX_BASE_URL and PREFIX_API_KEY. */
  private static Preset preset(
      String name, Api api, String url, String prefix, String model, Quirk... quirks) {
    List<String> key = List.of(prefix + "_API_KEY");
    return new Preset(name, api, url, List.of(prefix + "_BASE_URL"), key, model, Set.of(quirks));
  }

  private static Preset chat(
      String name, String url, String prefix, String model, Quirk... quirks) {
    return preset(name, Api.CHAT, url, prefix, model, quirks);
  }

  private static Preset azure(String name, Api api, Quirk... quirks) {
    List<String> key = List.of("AZURE_OPENAI_API_KEY");
    return new Preset(name, api, "", List.of("AZURE_OPENAI_ENDPOINT"), key, "", Set.of(quirks));
  }
}
