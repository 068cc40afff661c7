functions:
  calculate: {_type: calculate}
workflow:
  _type: rewoo_agent
  tool_names: [calculate]
  raise_tool_call_error: false # As in ReAct, a failed call does not end the run.
eval:
  evaluators:
    right: {_type: numeric}
