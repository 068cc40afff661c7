workflow:
  _type: chat_completion
  system_prompt: Answer with a name, a date or a few words, and no sentence.
eval:
  evaluators:
    exact: {_type: exact_match}
    f1: {_type: f1}
    contains: {_type: contains}
