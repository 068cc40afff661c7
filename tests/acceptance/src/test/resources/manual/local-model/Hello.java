// example 1
//   create() -> builder().name("HuggingFaceTB/SmolLM2-135M-Instruct").build()
