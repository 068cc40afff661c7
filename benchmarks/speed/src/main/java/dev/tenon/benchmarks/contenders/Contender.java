package dev.tenon.benchmarks.contenders;

/** One library with a catalog of tools. Making it derives all their schemas. */
public interface Contender {
  int toolCount();

  /** Calls a tool, from JSON to text. */
  String call(String tool, String arguments);

  /** An agent with all the tools, on the Chat Completions server at this address. */
  Chat agent(String baseUrl);

  /** Answers a request, with no memory of earlier ones. */
  interface Chat {
    String answer(String request);
  }
}
