#!/bin/sh
# Runs Python in models/. On first use, and when a pinned dependency changes, uv creates .venv/ for .python-version.
set -eu
cd "$(dirname "$0")/.."
if [ "$(grep == models/pyproject.toml)" != "$(grep -s == .venv/pyproject.toml)" ]; then
  python3 -m pip install --quiet --upgrade --target models/work/uv uv
  models/work/uv/bin/uv venv --quiet --clear .venv
  models/work/uv/bin/uv pip install --quiet --python .venv --requirements models/pyproject.toml
  cp models/pyproject.toml .venv/
fi
# Prevents glibc from unmapping each freed tensor, which would make page faults dominate the training time.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000:glibc.malloc.arena_max=1
python="$PWD/.venv/bin/python"
cd models
exec "$python" "$@"
