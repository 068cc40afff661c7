// example 2
//   Models.of("openai:gpt-5.5") -> dev.tenon.testing.ScriptedModel.saying()
//   Embedders.of("openai:text-embedding-3-small")) -> dev.tenon.testing.ScriptedEmbedder.byWords()).cacheFolder(Examples.cache)
