/** Toolsets, models, providers, the agent loops and their journals. */
// The extensions that are named below are built after this module.
@SuppressWarnings("module")
module dev.tenon.runtime {
  requires transitive dev.tenon.annotations;
  requires transitive okhttp3;
  requires com.fasterxml.jackson.databind;
  requires static java.sql;
  requires static org.jspecify;

  exports dev.tenon.agent;
  exports dev.tenon.agent.compose;
  exports dev.tenon.agent.react;
  exports dev.tenon.agent.rewoo;
  exports dev.tenon.agent.router;
  exports dev.tenon.journal;
  exports dev.tenon.model;
  exports dev.tenon.provider;
  exports dev.tenon.tool;
  exports dev.tenon.tool.json;
  exports dev.tenon.tool.spi;
  exports dev.tenon.agent.spi to
      dev.tenon.eval,
      dev.tenon.mcp,
      dev.tenon.otel,
      dev.tenon.spring,
      dev.tenon.temporal;
  exports dev.tenon.model.spi to
      dev.tenon.jdbc,
      dev.tenon.local,
      dev.tenon.temporal;
  exports dev.tenon.internal to
      dev.tenon.cli,
      dev.tenon.eval,
      dev.tenon.jdbc,
      dev.tenon.langchain4j,
      dev.tenon.local,
      dev.tenon.mcp,
      dev.tenon.otel,
      dev.tenon.peers,
      dev.tenon.server,
      dev.tenon.spring,
      dev.tenon.springai,
      dev.tenon.temporal,
      dev.tenon.testing,
      dev.tenon.toolbox,
      dev.tenon.workflow;
  exports dev.tenon.provider.spi to
      dev.tenon.langchain4j,
      dev.tenon.peers,
      dev.tenon.springai;

  uses dev.tenon.agent.Engine;

  provides dev.tenon.agent.Engine with
      dev.tenon.agent.internal.DefaultEngine;
}
