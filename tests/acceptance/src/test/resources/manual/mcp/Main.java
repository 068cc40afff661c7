import context.*;
// example 1
//   McpToolServer.builder -> Examples.started = McpToolServer.builder
//   port(9901) -> port(0)
//   .serveUntilSignalled() -> /* and go on */
