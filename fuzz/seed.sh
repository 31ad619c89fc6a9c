#!/usr/bin/env bash
# Cuts the repository's own text into first inputs, and gathers words to insert: fuzz/seed.sh FOLDER
set -euo pipefail
cd "$(dirname "$0")/.."
seeds=$1/seeds
rm -rf "$seeds"
mkdir -p "$seeds"
cp -r tests/fuzz/. "$seeds"

# Writes every nth paragraph of the input to a file of the target's.
cut_for() {
  awk -v RS= -v folder="$seeds/$1" -v nth="${2:-1}" \
    'NR % nth == 0 { file = folder "/" NR; print > file; close(file) }'
}
text_of() { git ls-files -z "$@" | xargs -0 sed -s -e "\$G"; }
fences() { text_of '*.md' | sed -n "/^\`\`\`$1/,/^\`\`\`\$/{s/^\`\`\`.*//;p}"; }
# The string literals in some tests, each as a paragraph.
literals() {
  text_of "$@" | grep -aoE '"([^"\\]|\\.){6,}"' |
    sed -E 's/^"|"$//g; s/\\\\/\x01/g; s/\\n/\n/g; s/\\t/\t/g; s/\\"/"/g; s/\x01/\\/g; G'
}
without_answers() { grep -av '^# '; }

{ text_of 'tests/calc/*.calc' && fences calc; } | without_answers | cut_for calc 2
fences calc | without_answers | cut_for exhibit 2
{ text_of '*.md' | grep -aoE '[$][^$]*\\[^$]{8,}[$]' | sort -u | awk 'NR % 8 == 0' &&
  text_of 'src/render/tex/tests' tests/book/typesetting | grep -aoE 'r"[^"]+"' | cut -c 2-; } |
  sed 's/^.//; s/.$//; G' | cut_for tex
{ text_of 'tests/frozen/*.md' docs/chapters.md &&
  literals tests/book/manuscripts src/document/markdown/tests.rs; } | cut_for chapter
text_of 'tests/frozen/0.1/handbook/*.md' | cut_for editor
{ text_of '*SUMMARY*.md' && literals tests/book/manuscripts/contents.rs; } | cut_for summary
{ text_of '*book.toml' && fences toml && literals tests/book/manuscripts/settings.rs; } | cut_for settings
{ text_of '*.bib' && literals tests/book/manuscripts/bibtex.rs; } | cut_for bibtex
{ text_of '*.csv' && literals tests/calc/data.rs; } | cut_for csv
{ fences dot && literals src/drawing/tests.rs tests/book/exhibits/drawings.rs; } | cut_for dot
literals 'tests/calc/prime_*.calc' tests/calc/permutations.calc | cut_for strings

# The short strings in the source are what its readers look for.
text_of 'src/*.rs' | grep -aoE '"\\?[][ -!#-Z^-~]{1,16}"' | sort -u | sed 's/\\/\\\\/' >"$1/words.dict"
