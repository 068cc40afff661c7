// example 2
//   LocalModel.create() -> Examples.SCRIPTED
