workflow:
  _type: rewoo_agent
  tool_names: [search]
  additional_solver_instructions: The final answer is a name, a date or a few words, and no sentence.
eval:
  evaluators:
    exact: {_type: exact_match}
    f1: {_type: f1}
    contains: {_type: contains}
