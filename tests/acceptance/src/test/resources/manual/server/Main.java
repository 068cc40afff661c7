import context.*;
// example 1
//   Models.of("openai:gpt-5.5") -> Examples.scripted
//   Path.of( -> Examples.runs.resolve(
//   System.getenv("TENON_APPROVER_TOKEN") -> "a-token-for-this-test-alone"
//   AgentServer.builder -> Examples.started = AgentServer.builder
//   .start() -> .port(0).start()
//   .serveUntilSignalled() -> /* and go on */
