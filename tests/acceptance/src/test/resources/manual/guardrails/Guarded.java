import context.*;
// example 1
//   Models.of("openai:gpt-5.5") -> Examples.SCRIPTED
