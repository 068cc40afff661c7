package dev.tenon.cli;

import picocli.CommandLine.Command;

/** Groups the commands for the Model Context Protocol. */
@Command(
    name = "mcp",
    description = "Serve tools and agents over the Model Context Protocol.",
    subcommands = McpServeCommand.class)
final class McpCommand {}
