workflow:
  _type: react_agent
  tool_names: [search]
  max_tool_calls: 8 # As many as a guided plan may have.
eval:
  evaluators:
    exact: {_type: exact_match}
    f1: {_type: f1}
    contains: {_type: contains}
