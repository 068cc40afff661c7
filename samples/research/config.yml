# No model is named, so Tenon takes a provider whose key is set, or else the local model.
functions:
  search:
    _type: research_search # Tavily or Exa if a key is set, else the offline encyclopedia

workflow:
  _type: rewoo_agent
  tool_names: [search]
  verbose: true
