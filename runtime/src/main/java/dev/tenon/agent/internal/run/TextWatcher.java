package dev.tenon.agent.internal.run;

/** Follows the text of a reply, on the thread that receives it. */
interface TextWatcher {
  void add(String piece);

  /** Forgets a reply that failed. False if some of it has reached the caller, so it is too late. */
  boolean restart();
}
