llms:
  scripted:
    _type: openai
    model_name: scripted
    base_url: ${SOAK_MODEL_URL}
    api_key: unused
    request_timeout: 5
    num_retries: 2
function_groups:
  shop:
    _type: SoakTools
functions:
  acting:
    _type: tool_calling_agent
    description: Calls tools in turn.
    llm_name: scripted
    tool_names: [shop]
  planning:
    _type: rewoo_agent
    description: Plans its calls.
    llm_name: scripted
    tool_names: [shop]
    tool_call_max_retries: 1
    raise_tool_call_error: false
workflow:
  _type: router_agent
  llm_name: scripted
  branches: [acting, planning]
  verbose: true
