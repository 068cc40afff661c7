package dev.tenon.internal;

/** The hosted models that Tenon names. Vendors retire models, so check these before a release. */
public final class ModelNames {
  public static final String OPENAI = "gpt-5.5";
  public static final String ANTHROPIC = "claude-sonnet-4-6";
  public static final String GEMINI = "gemini-flash-latest";
  public static final String NIM = "nvidia/nemotron-3.5-lightning-30b-a3b";
  public static final String GROQ = "openai/gpt-oss-120b";
  public static final String MISTRAL = "mistral-large-latest";
  public static final String DEEPSEEK = "deepseek-flash";
  public static final String OPENROUTER = "openrouter/auto";

  /** For messages and help. */
  public static final String EXAMPLE = "openai:" + OPENAI;

  public static final String EMBEDDER_EXAMPLE = "openai:text-embedding-3-small";

  private ModelNames() {}
}
