# No model is named, so Tenon takes a provider whose key is set, or else the local model.
functions:
  fruit_advisor:
    _type: fruit_advisor
  city_advisor:
    _type: city_advisor
  literature_advisor:
    _type: literature_advisor

workflow:
  _type: router_agent
  branches: [fruit_advisor, city_advisor, literature_advisor]
  verbose: true
