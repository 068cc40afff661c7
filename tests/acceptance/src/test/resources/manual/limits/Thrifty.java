import context.*;
// example 2
//   Models.of("openai:gpt-5.5") -> Examples.SCRIPTED
