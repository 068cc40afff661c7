# One workflow for both "nat serve" and "tenon serve". The model is a scripted server.
llms:
  scripted:
    _type: openai
    model_name: scripted
    base_url: ${MODEL_URL}
    api_key: unused

functions:
  pause:
    _type: pause

workflow:
  _type: rewoo_agent
  llm_name: scripted
  tool_names: [pause]
