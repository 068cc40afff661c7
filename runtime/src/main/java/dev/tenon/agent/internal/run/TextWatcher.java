package dev.tenon.agent.internal.run;

/** Follows the text of a reply, on the thread that receives it. */
interface TextWatcher {
  void add(String piece);

  /** Forgets the reply so far, since the model is asked again. */
  void restart();
}
