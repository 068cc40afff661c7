# shellcheck shell=bash
# JDK 17 and 25, for the test of an install from outside. One that is missing comes from conda-forge.
for jdk_version in 17 25; do
  jdk_home=
  for jdk_release in ${JAVA_HOME:+"$JAVA_HOME/release"} /usr/lib/jvm/*/release; do
    if grep -qs "^JAVA_VERSION=\"${jdk_version}[.\"]" "$jdk_release" && [[ -x "${jdk_release%/*}/bin/javac" ]]; then
      jdk_home=${jdk_release%/*}
    fi
  done
  if [[ -z "$jdk_home" ]]; then
    install_from_conda_forge "JDK $jdk_version" "$TENON_CI_TOOLS/jdk-$jdk_version" "openjdk=$jdk_version"
    jdk_home=$TENON_CI_TOOLS/jdk-$jdk_version/lib/jvm
  fi
  export "TENON_JDK_$jdk_version=$jdk_home"
done
