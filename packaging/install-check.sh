#!/bin/bash
# Installs from a clone of this repository, removes the clone, and uses the result.
set -euo pipefail
repository=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone --quiet "file://$repository" clone
make -s -C clone -j"$(nproc)" install BUILD=build CC=clang CFLAGS=-O1 WERROR=-Werror \
    DESTDIR="$scratch/staged" PREFIX=/opt/gf >/dev/null
rm -rf clone
share=$scratch/staged/opt/gf/share
PATH=$scratch/staged/opt/gf/bin:$PATH

goldframe init project >/dev/null
(cd project && goldframe test --update && goldframe test)
goldframe render builtin:flare --size 64x36 --frames 0 -o flare.png

export PKG_CONFIG_PATH=$scratch/staged/opt/gf/lib/pkgconfig
# shellcheck disable=SC2046 # a list of flags
clang -o engine_test "$share/doc/goldframe/examples/engine-test/engine_test.c" \
    $(pkg-config --cflags --libs goldframe) -Wl,-rpath,"$scratch/staged/opt/gf/lib"
./engine_test sunset goldens results || goldframe approve --from results --goldens goldens --all
./engine_test sunset goldens results

# Each of these prints what a shell would offer.
bash -c '. "$0"; COMP_WORDS=(goldframe diff --metric fl); COMP_CWORD=3
    _goldframe; echo "${COMPREPLY[@]}"' "$share/bash-completion/completions/goldframe" | grep -x flip
fish --no-config -c "source $share/fish/vendor_completions.d/goldframe.fish
    complete -C 'goldframe render --fra'" | grep -e --frames
zsh -f -c '_arguments() { print -l -- "$@"; }; words=(goldframe test --); CURRENT=3
    . "$0"' "$share/zsh/site-functions/_goldframe" | grep -e '^--update\['

page=$share/man/man1/goldframe.1
[ -z "$(groff -man -ww -z "$page" 2>&1)" ]
groff -man -Tascii -P-cbou "$page" | grep -e '--junit FILE' >/dev/null
echo "The installed program, the library, the completions and the manual page work."
