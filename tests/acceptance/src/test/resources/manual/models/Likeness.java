// example 4
//   Embedders.of("openai:text-embedding-3-small") -> dev.tenon.testing.ScriptedEmbedder.byWords()
