# shellcheck shell=bash
# Gradle, from conda-forge, for the test of incremental builds. It runs on the JDK of the tests.
gradle_version=9.3.1
gradle_prefix="$TENON_CI_TOOLS/gradle-$gradle_version"
if [[ ! -e "$gradle_prefix/.complete" ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "The wide tests install Gradle with micromamba, which is not on the PATH." >&2
    return 1
  fi
  rm -rf "$gradle_prefix"
  micromamba create -q -y --no-deps -p "$gradle_prefix" -c conda-forge "gradle=$gradle_version"
  touch "$gradle_prefix/.complete"
fi
export TENON_GRADLE="$gradle_prefix/bin/gradle"
