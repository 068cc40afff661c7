# shellcheck shell=bash
# Gradle, from conda-forge, for the tests of installs and incremental builds.
gradle_version=9.3.1
gradle_prefix="$TENON_CI_TOOLS/gradle-$gradle_version"
install_from_conda_forge Gradle "$gradle_prefix" --no-deps "gradle=$gradle_version"
export TENON_GRADLE="$gradle_prefix/bin/gradle"
