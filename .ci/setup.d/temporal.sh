# shellcheck shell=bash
# The Temporal server, from conda-forge, for the test of agents on two worker processes.
temporal_version=1.7.0
temporal_prefix="$TENON_CI_TOOLS/temporalio-cli-$temporal_version"
if [[ ! -e "$temporal_prefix/.complete" ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "The wide tests install Temporal with micromamba, which is not on the PATH." >&2
    return 1
  fi
  rm -rf "$temporal_prefix"
  micromamba create -q -y -p "$temporal_prefix" -c conda-forge "temporalio-cli=$temporal_version"
  touch "$temporal_prefix/.complete"
fi
export TENON_TEMPORAL="$temporal_prefix/bin/temporal"
