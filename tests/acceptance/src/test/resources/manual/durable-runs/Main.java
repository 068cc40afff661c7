import context.*;
// example 1
//   Models.of("openai:gpt-5.5") -> Examples.scripted
//   Path.of( -> Examples.runs.resolve(
