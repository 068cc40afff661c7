workflow:
  _type: rewoo_agent
  tool_names: [search]
eval:
  evaluators:
    exact: {_type: exact_match}
    f1: {_type: f1}
    contains: {_type: contains}
