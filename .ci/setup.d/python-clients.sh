# shellcheck shell=bash
# The openai client and the NeMo Agent Toolkit's eval, for the tests of the server against real clients.
# "nat eval" imports langchain-core without asking for it.
python_packages=(openai==3.51.0 "nvidia-nat[eval]==1.9.0" langchain-core==1.8.1)
python_prefix="$TENON_CI_TOOLS/python-clients"
if [[ "$(cat "$python_prefix/.complete" 2>/dev/null)" != "${python_packages[*]}" ]]; then
  rm -rf "$python_prefix"
  python3 -m venv "$python_prefix"
  "$python_prefix/bin/pip" install -q --no-compile --disable-pip-version-check "${python_packages[@]}"
  echo "${python_packages[*]}" >"$python_prefix/.complete"
fi
export TENON_PYTHON_CLIENTS="$python_prefix/bin"
