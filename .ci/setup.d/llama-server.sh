# shellcheck shell=bash
# llama-server, from conda-forge, for the test of the Chat Completions client against a live server.
llama_build=9222
llama_prefix="$TENON_CI_TOOLS/llama.cpp-$llama_build"
install_from_conda_forge llama-server "$llama_prefix" "llama.cpp=$llama_build=cpu*"
export TENON_LLAMA_SERVER="$llama_prefix/bin/llama-server"
