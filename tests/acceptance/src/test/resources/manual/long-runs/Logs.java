// example 1
//   Models.builder("openai:gpt-5.5").contextSize(8000).build() -> Examples.SCRIPTED
