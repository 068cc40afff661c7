# shellcheck shell=sh disable=SC2154
# How both Unix launchers start the JVM. $build is the folder that has lib and samples in it.

fail() {
  echo "error: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "Tenon needs JDK 17 or later, but there is no $java. Install one, or set JAVA_HOME."

# In the C locale, Java loses every letter of an argument or file name that is not ASCII.
case $(locale charmap 2>/dev/null || true) in
  '' | ANSI_X3.4-1968 | US-ASCII | ASCII)
    LC_ALL=$(locale -a 2>/dev/null | grep -iE '^(C|en_US)\.utf-?8$' | head -n 1)
    export LC_ALL="${LC_ALL:-C.UTF-8}"
    ;;
esac

# The JVM's own warnings would go to standard output. A class archive from another JDK needs none.
# shellcheck disable=SC2086 # The options are several words.
launch() {
  options=$1
  shift
  set -f
  export TENON_SAMPLES="$build/samples" TENON_COMMAND="$0"
  exec "$java" -Xlog:disable '-Xlog:all=warning,cds*=off:stderr' --enable-native-access=ALL-UNNAMED \
    -Dfile.encoding=UTF-8 "$archive" $options -cp "$build/lib/*" dev.tenon.cli.Main "$@"
}

start() {
  terminal=false
  if [ -t 0 ] && [ -t 1 ]; then terminal=true; fi
  person=false
  if [ -t 0 ] && [ -t 2 ]; then person=true; fi

  # The serial collector starts soonest, but does not suit a server, and two cannot be named.
  collector=-XX:+UseSerialGC
  case "${1:-} ${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    serve\ * | *+Use*GC*) collector= ;;
  esac

  archive=-XX:SharedArchiveFile=$build/classes.jsa
  [ -f "$build/classes.jsa" ] || archive=-Xshare:auto
  launch "$collector -Dtenon.terminal=$terminal -Dtenon.person=$person ${JAVA_OPTS:-}" "$@"
}
