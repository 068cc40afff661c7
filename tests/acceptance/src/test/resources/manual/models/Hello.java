// example 1
//   Models.of("anthropic:claude-sonnet-4-6") -> dev.tenon.testing.ScriptedModel.saying("Teal.")
