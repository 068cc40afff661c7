# shellcheck shell=bash
# Chromium and its driver, for the test of the server's page.
if ! command -v chromium >/dev/null || ! command -v chromedriver >/dev/null; then
  if [[ $EUID -ne 0 ]] || ! command -v apt-get >/dev/null; then
    echo "The wide tests need chromium and chromedriver on the PATH." >&2
    return 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    -o DPkg::Lock::Timeout=300 chromium chromium-driver fonts-liberation >/dev/null
fi
