#!/usr/bin/env bash
# Creates crates/ID from the template, and an empty samples/ID.
set -euo pipefail

usage="usage: scripts/new_problem.sh ID    (such as boj-1000)"
refuse() {
  echo "new_problem.sh: $1" >&2
  exit 2
}

[ $# -eq 1 ] || refuse "$usage"
id=$1
case $id in -h | --help) echo "$usage" && exit ;; esac
cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.."

LC_ALL=C # Elsewhere a-z also matches accented letters.
[[ $id =~ ^[a-z][a-z0-9_-]{0,63}$ ]] ||
  refuse "'$id' is not a valid crate name: use up to 64 of a-z, 0-9, - and _, with a letter first"
# What Cargo refuses for a new binary: its own folders, the built-in crates, and Rust's keywords.
reserved="build deps examples incremental alloc core proc_macro std test abstract as async await
  become box break const continue crate do dyn else enum extern false final fn for gen if impl in
  let loop macro match mod move mut override priv pub ref return self static struct super trait
  true try type typeof unsafe unsized use virtual where while yield"
for word in $reserved; do
  [ "$word" != "${id//-/_}" ] || refuse "'$id' is not a valid crate name: Cargo reserves it"
done
for path in "crates/$id" "samples/$id"; do
  if [ -e "$path" ] || [ -L "$path" ]; then refuse "$path exists already"; fi
done
# Cargo takes - and _ for the same.
if grep -qs "^name = \"${id//[-_]/[-_]}\"" Cargo.lock crates/*/Cargo.toml; then
  refuse "a package or binary named like '$id' exists already in the workspace"
fi

made=()
trap '[ ${#made[@]} -eq 0 ] || rm -rf -- "${made[@]}"' EXIT
for folder in "crates/$id" "crates/$id/src" "samples/$id"; do
  mkdir -- "$folder"
  made+=("$folder")
done
# The template's manifest has another name so that Cargo does not take it for a package.
for file in Cargo.toml.in README.md src/main.rs; do
  sed "s/PROBLEM_ID/$id/g" "scripts/template/$file" >"crates/$id/${file%.in}"
done
made=()

cat <<EOF
Created crates/$id and samples/$id. Next:
  1. In crates/$id/src/main.rs, set the "Limits:" line and write solve().
  2. Save a sample as samples/$id/sample-1.in and samples/$id/sample-1.out.
  3. scripts/run_all.sh $id
  4. Record its snapshots: cargo insta test --accept   (or INSTA_UPDATE=always cargo test)
  5. Describe it in crates/$id/README.md.
EOF
