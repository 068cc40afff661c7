workflow:
  _type: chat_completion
  system_prompt: Work it out step by step, and end with the answer.
eval:
  evaluators:
    right: {_type: numeric}
