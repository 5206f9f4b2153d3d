#!/usr/bin/env bash
# Creates crates/ID from the template, and samples/ID. Where a library has the problem, the title,
# the limits and the samples come from there.
set -euo pipefail

usage="usage: scripts/new_problem.sh ID [--library DIR]    (such as boj-1000)"
refuse() {
  echo "new_problem.sh: $1" >&2
  exit 2
}

library=${JUDGE_LIBRARY:-}
if [ $# -eq 3 ] && [ "$2" = --library ]; then library=$3; elif [ $# -ne 1 ]; then refuse "$usage"; fi
id=$1
case $id in -h | --help) echo "$usage" && exit ;; esac
if [ -n "$library" ]; then
  [ -d "$library" ] || refuse "the library $library is not a folder"
  library=$(cd -- "$library" && pwd)
fi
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

number=${id#*-} source=""
for folder in "$library/${id%%-*}/"{"${number//-//}","$number"}; do
  if [ -n "$library" ] && [ -d "$folder" ]; then source=$folder; fi
done
# A flat key's value in the library's metadata, without its quotes.
stated() {
  [ -n "$source" ] && [ -f "$source/metadata.yaml" ] || return 0
  tr -d '\r' <"$source/metadata.yaml" | sed -E -n -e $'1s/^\xEF\xBB\xBF//' -e "/^$1:/!d" \
    -e "s/^$1: *//" -e '/^"/{s/^"(.*)".*/\1/;s/\\(.)/\1/g;p;d;}' \
    -e "/^'/{s/^'(.*)'.*/\\1/;s/''/'/g;p;d;}" -e 's/ +(#.*)?$//;p'
}
title=$(stated title | sed 's/[\\/&]/\\&/g') millis=$(stated timeLimitMs) megabytes=$(stated memoryLimitMb)
[ -n "$title" ] || title="the problem's title"
[[ $millis =~ ^[1-9][0-9]*$ ]] || millis=1000
[[ $megabytes =~ ^[1-9][0-9]*$ ]] || megabytes=256
seconds=$(printf '%d.%03d\n' $((millis / 1000)) $((millis % 1000)) | sed -E 's/\.?0*$//')

made=()
trap '[ ${#made[@]} -eq 0 ] || rm -rf -- "${made[@]}"' EXIT
for folder in "crates/$id" "crates/$id/src" "samples/$id"; do
  mkdir -- "$folder"
  made+=("$folder")
done
# The template's manifest has another name so that Cargo does not take it for a package.
for file in Cargo.toml.in README.md src/main.rs; do
  sed -e "s/PROBLEM_ID/$id/g" -e "s/1 s, 256 MB/$seconds s, $megabytes MB/" \
    -e "s/the problem's title/$title/" "scripts/template/$file" >"crates/$id/${file%.in}"
done
samples=0
for input in ${source:+"$source"/*.in}; do
  if [ -f "$input" ] && [ -f "${input%.in}.out" ]; then
    for file in "$input" "${input%.in}.out"; do cat -- "$file" >"samples/$id/${file##*/}"; done
    samples=$((samples + 1))
  fi
done
made=()

echo "Created crates/$id and samples/$id."
if [ -n "$source" ]; then
  echo "The library gave its title, its limits and $samples sample(s)."
  [ "$(stated isSpecialJudge)" != true ] ||
    echo "It is special-judged: keep JUDGE_LIBRARY set, or give it a Tolerance: line or a checker."
fi
cat <<EOF
Next:
  1. In crates/$id/src/main.rs, check the "Limits:" line and write solve().
  2. Paste a sample:  cargo judge add $id
  3. Judge it:        scripts/run_all.sh $id
  4. If you like, describe it in its README.md, and record its snapshots:
     PROBLEM=$id INSTA_UPDATE=always cargo test each_sample
EOF
