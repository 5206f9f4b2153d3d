#!/usr/bin/env bash
# Runs the workspace's solutions on their samples.
# Usage: scripts/run_all.sh [ID...]    (no ID: every problem)
set -euo pipefail

# A relative library is meant from where the user is.
case ${JUDGE_LIBRARY:-/} in /* | ?:*) ;; *) export JUDGE_LIBRARY=$PWD/$JUDGE_LIBRARY ;; esac
cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." || exit 2
exec cargo judge test "$@"
