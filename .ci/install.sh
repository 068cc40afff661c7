# shellcheck shell=bash
# How the scripts in setup.d install a program.

# Takes the program's name.
require_micromamba() {
  if ! command -v micromamba >/dev/null; then
    echo "The wide tests install $1 with micromamba, which is not on the PATH." >&2
    return 1
  fi
}

# Takes the program's name, its folder, and micromamba's arguments. A finished install is kept.
install_from_conda_forge() {
  local name=$1 prefix=$2
  shift 2
  if [[ ! -e "$prefix/.complete" ]]; then
    require_micromamba "$name"
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@"
    touch "$prefix/.complete"
  fi
}

# Takes the commands that are needed, in words, and the packages that have them.
install_from_debian() {
  local needed=$1
  shift
  if [[ $EUID -ne 0 ]] || ! command -v apt-get >/dev/null; then
    echo "The wide tests need $needed on the PATH." >&2
    return 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "$@" >/dev/null
}
