# Three functions in a row, with no model:
#   ./tenon run --config_file samples/workflow-examples/config.yml --input "The cat sat. The dog ran."

functions:
  split:
    _type: text_processor
  count:
    _type: data_analyzer
  report:
    _type: report_generator

workflow:
  _type: sequential_executor
  tool_list: [split, count, report]
  raise_type_incompatibility: true
  verbose: true
