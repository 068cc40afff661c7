# shellcheck shell=bash
# The Temporal server, from conda-forge, for the test of agents on two worker processes.
temporal_version=1.7.0
temporal_prefix="$TENON_CI_TOOLS/temporalio-cli-$temporal_version"
install_from_conda_forge Temporal "$temporal_prefix" "temporalio-cli=$temporal_version"
export TENON_TEMPORAL="$temporal_prefix/bin/temporal"
