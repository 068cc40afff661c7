# shellcheck shell=bash
# MCP's official Python SDK and its conformance suite, for the tests of extensions/mcp against them.
# The suite needs Node 22, which comes from conda-forge.
mcp_python=mcp==2.3.0
mcp_node=nodejs=22.22.3
mcp_npm=(@modelcontextprotocol/conformance@0.1.16 @modelcontextprotocol/sdk@1.32.2)
mcp_prefix="$TENON_CI_TOOLS/mcp-peers"
if [[ "$(cat "$mcp_prefix/.complete" 2>/dev/null)" != "$mcp_python $mcp_node ${mcp_npm[*]}" ]]; then
  require_micromamba Node
  rm -rf "$mcp_prefix"
  python3 -m venv "$mcp_prefix/python"
  "$mcp_prefix/python/bin/pip" install -q --disable-pip-version-check "$mcp_python"
  micromamba create -q -y -p "$mcp_prefix/node" -c conda-forge "$mcp_node"
  PATH="$mcp_prefix/node/bin:$PATH" npm install --silent --no-audit --no-fund --ignore-scripts --no-package-lock \
    --prefix "$mcp_prefix" "${mcp_npm[@]}"
  echo "$mcp_python $mcp_node ${mcp_npm[*]}" >"$mcp_prefix/.complete"
fi
export TENON_MCP_PEERS="$mcp_prefix"
