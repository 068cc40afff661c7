# No model is named, so Tenon takes a provider whose key is set, or else the local model.
functions:
  add:
    _type: add
  subtract:
    _type: subtract
  multiply:
    _type: multiply
  divide:
    _type: divide
  power:
    _type: power

workflow:
  _type: react_agent
  tool_names: [add, subtract, multiply, divide, power]
  verbose: true
