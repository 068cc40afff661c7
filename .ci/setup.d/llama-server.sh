# shellcheck shell=bash
# llama-server, from conda-forge, for the test of the Chat Completions client against a live server.
llama_build=9222
llama_prefix="$TENON_CI_TOOLS/llama.cpp-$llama_build"
if [[ ! -e "$llama_prefix/.complete" ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "The wide tests install llama-server with micromamba, which is not on the PATH." >&2
    return 1
  fi
  rm -rf "$llama_prefix"
  micromamba create -q -y -p "$llama_prefix" -c conda-forge "llama.cpp=$llama_build=cpu*"
  touch "$llama_prefix/.complete"
fi
export TENON_LLAMA_SERVER="$llama_prefix/bin/llama-server"
