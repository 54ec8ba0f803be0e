#!/usr/bin/env bash
# Remakes the two word lists from Debian's packages `scowl` and `wordnet-base`.
# The argument is the folder that holds their `dict` and `wordnet`; it defaults to /usr/share.
set -euo pipefail
export LC_ALL=C
share=$(realpath "${1:-/usr/share}")
cd "$(dirname "$0")"

# The plain lower-case words of these sizes, in British and American spelling.
scowl() {
  for size in "$@"; do
    cat "$share"/dict/scowl/{english,american,british}-words."$size"
  done | grep -a -x '[a-z]\{2,\}' | sort -u
}

# A word that is another with `s` added is left out, and found through that one.
scowl 10 20 35 40 50 |
  awk '{ known[$0] = 1 } !(/s$/ && substr($0, 1, length - 1) in known)' >english.txt

# Common words whose first sense as a noun is an animal, an artifact, a part of the body, a food, an
# object, a person, a plant or a substance, or whose second is an artifact or a food. Numbers are
# left out, though each is a playing card.
awk 'FNR == NR { file[$1] = $2; next }
     /^[a-z]/ {
       first = NF - $3 + 1
       if (file[$first] ~ /05|06|08|13|17|18|20|27/ || file[$(first + 1)] ~ /06|13/) print $1
     }' "$share"/wordnet/{data,index}.noun | sort -u |
  comm -12 - <(scowl 10 20 35) | grep -v -x -E '..|two|three|four|five|six|seven|eight|nine|ten' >everyday-nouns.txt
