# shellcheck shell=bash
# Chromium and its driver, for the test of the server's page.
if ! command -v chromium >/dev/null || ! command -v chromedriver >/dev/null; then
  install_from_debian "chromium and chromedriver" chromium chromium-driver fonts-liberation
fi
