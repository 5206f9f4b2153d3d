#!/usr/bin/env bash
# Runs the workspace's solutions on their samples.
# Usage: scripts/run_all.sh [ID...]    (no ID: every problem)
set -uo pipefail

cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." || exit 2
if [ $# -le 1 ]; then
  exec cargo judge test "$@"
fi

worst=0 passed=0 failed=""
for id in "$@"; do
  cargo judge test "$id"
  status=$?
  if [ "$status" -eq 0 ]; then passed=$((passed + 1)); else failed+="${failed:+, }$id"; fi
  if [ "$status" -gt "$worst" ]; then worst=$status; fi
  echo
done
echo "$passed of $# problems passed${failed:+; failed: $failed}"
exit "$worst"
