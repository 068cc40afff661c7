workflow:
  _type: react_agent
  tool_names: [search]
  additional_instructions: The final answer is a name, a date or a few words, and no sentence.
  max_tool_calls: 8
eval:
  evaluators:
    exact: {_type: exact_match}
    f1: {_type: f1}
    contains: {_type: contains}
