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
  private static final List<String> OPENAI_URL_VARIABLE = List.of("OPENAI_BASE_URL");
  private static final List<String> OPENAI_KEY = List.of("OPENAI_API_KEY");

  /** OpenAI itself. At any other address it becomes {@link #COMPATIBLE}. */
  static final Preset OPENAI =
      new Preset(
          "openai",
          Api.RESPONSES,
          OPENAI_URL,
          OPENAI_URL_VARIABLE,
          OPENAI_KEY,
          ModelNames.OPENAI,
          Set.of());

  static final Preset COMPATIBLE =
      new Preset("compatible", Api.CHAT, "", OPENAI_URL_VARIABLE, OPENAI_KEY, "", Set.of());

  static final List<Preset> ALL =
      List.of(
          OPENAI,
          new Preset(
              "openai-responses",
              Api.RESPONSES,
              OPENAI_URL,
              OPENAI_URL_VARIABLE,
              OPENAI_KEY,
              "",
              Set.of()),
          new Preset(
              "openai-chat",
              Api.CHAT,
              OPENAI_URL,
              OPENAI_URL_VARIABLE,
              OPENAI_KEY,
              "",
              Set.of(Quirk.OPENAI_RULES, Quirk.COMPLETION_TOKENS)),
          new Preset(
              "anthropic",
              Api.ANTHROPIC,
              "https://api.anthropic.com/v1",
              List.of("ANTHROPIC_BASE_URL"),
              List.of("ANTHROPIC_API_KEY"),
              ModelNames.ANTHROPIC,
              Set.of()),
          new Preset(
              "gemini",
              Api.GEMINI,
              "https://generativelanguage.googleapis.com/v1beta",
              List.of("GEMINI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"),
              List.of("GOOGLE_API_KEY", "GEMINI_API_KEY"),
              ModelNames.GEMINI,
              Set.of()),
          new Preset(
              "nim",
              Api.CHAT,
              "https://integrate.api.nvidia.com/v1",
              List.of("NVIDIA_BASE_URL"),
              List.of("NVIDIA_API_KEY"),
              ModelNames.NIM,
              Set.of(Quirk.META_TEMPLATES)),
          new Preset(
              "groq",
              Api.CHAT,
              "https://api.groq.com/openai/v1",
              List.of("GROQ_BASE_URL"),
              List.of("GROQ_API_KEY"),
              ModelNames.GROQ,
              Set.of(Quirk.TAKES_NO_REASONING)),
          new Preset(
              "mistral",
              Api.CHAT,
              "https://api.mistral.ai/v1",
              List.of("MISTRAL_BASE_URL"),
              List.of("MISTRAL_API_KEY"),
              ModelNames.MISTRAL,
              Set.of(
                  Quirk.MISTRAL_RULES,
                  Quirk.NINE_CHARACTER_IDS,
                  Quirk.NO_USER_AFTER_TOOL,
                  Quirk.NO_STREAM_OPTIONS)),
          new Preset(
              "deepseek",
              Api.CHAT,
              "https://api.deepseek.com",
              List.of("DEEPSEEK_BASE_URL"),
              List.of("DEEPSEEK_API_KEY"),
              ModelNames.DEEPSEEK,
              Set.of(Quirk.CALLS_NEED_REASONING)),
          new Preset(
              "openrouter",
              Api.CHAT,
              "https://openrouter.ai/api/v1",
              List.of("OPENROUTER_BASE_URL"),
              List.of("OPENROUTER_API_KEY"),
              ModelNames.OPENROUTER,
              Set.of()),
          new Preset(
              "azure",
              Api.AZURE_CHAT,
              "",
              List.of("AZURE_OPENAI_ENDPOINT"),
              List.of("AZURE_OPENAI_API_KEY"),
              "",
              Set.of(Quirk.OPENAI_RULES, Quirk.COMPLETION_TOKENS)),
          new Preset(
              "azure-responses",
              Api.AZURE_RESPONSES,
              "",
              List.of("AZURE_OPENAI_ENDPOINT"),
              List.of("AZURE_OPENAI_API_KEY"),
              "",
              Set.of()),
          new Preset(
              "ollama",
              Api.CHAT,
              "http://localhost:11434/v1",
              List.of("OLLAMA_BASE_URL"),
              List.of("OLLAMA_API_KEY"),
              "",
              Set.of(Quirk.GRAMMARS, Quirk.DROPS_TOOL_CONSTRAINTS)),
          new Preset(
              "llama-server",
              Api.CHAT,
              "http://localhost:9931/v1",
              List.of("LLAMA_BASE_URL"),
              List.of("LLAMA_API_KEY"),
              "",
              Set.of(Quirk.GRAMMARS, Quirk.PARALLEL_ON_REQUEST)),
          new Preset(
              "vllm",
              Api.CHAT,
              "http://localhost:8000/v1",
              List.of("VLLM_BASE_URL"),
              List.of("VLLM_API_KEY"),
              "",
              Set.of(Quirk.META_TEMPLATES)),
          COMPATIBLE);

  private Presets() {}

  static Preset named(String name) {
    for (Preset preset : ALL) {
      if (Names.fold(preset.name()).equals(Names.fold(name))) {
        return preset;
      }
    }
    throw new IllegalArgumentException(Names.unknown("provider", name, Models.providers()));
  }
}
