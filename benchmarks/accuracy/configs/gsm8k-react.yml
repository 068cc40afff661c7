functions:
  calculate: {_type: calculate}
workflow:
  _type: react_agent
  tool_names: [calculate]
  max_tool_calls: 8 # As many as a guided plan may have.
eval:
  evaluators:
    right: {_type: numeric}
