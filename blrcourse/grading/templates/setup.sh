#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
root=$(dirname "$source")

if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update && apt-get install -y python3-pip
fi
python3 -m pip install -q --target "$root/uv" uv
# The image's own Python may be too old. One that uv fetches must be readable by every user.
export UV_PYTHON_INSTALL_DIR="$root/python"
"$root/uv/bin/uv" venv -q --python "$(cat "$source/python-version")" "$root/venv"
"$root/uv/bin/uv" pip install -q --compile-bytecode --python "$root/venv" -r "$source/requirements.txt"
