# shellcheck shell=bash
# PostgreSQL's programs. The tests of extensions/jdbc start a server of their own with them.
if ! command -v initdb >/dev/null && ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  install_from_debian "PostgreSQL's initdb and pg_ctl" postgresql
fi
