# No model is named, so Tenon takes a provider whose key is set, or else the local model.
functions:
  search:
    _type: search

workflow:
  _type: rewoo_agent
  tool_names: [search]
  verbose: true
