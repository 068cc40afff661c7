# shellcheck shell=bash
# PostgreSQL's programs. The tests of extensions/jdbc start a server of their own with them.
if ! command -v initdb >/dev/null && ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  if [[ $EUID -ne 0 ]] || ! command -v apt-get >/dev/null; then
    echo "The wide tests need PostgreSQL's initdb and pg_ctl on the PATH." >&2
    return 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    -o DPkg::Lock::Timeout=300 postgresql >/dev/null
fi
