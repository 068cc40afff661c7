functions:
  calculate: {_type: calculate}
workflow:
  _type: react_agent
  tool_names: [calculate]
  max_tool_calls: 8
eval:
  evaluators:
    right: {_type: numeric}
