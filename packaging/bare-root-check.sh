#!/bin/bash
# usage: bare-root-check.sh FOLDER TARBALL      (as root)
# A used machine hides missing packages. So this follows the Containerfile and
# the README in new Debian 12 roots under FOLDER.
# With SUITE set to another release, it follows only the README.
set -euo pipefail
folder=$(realpath -m "$1") tarball=$(realpath "$2")
containerfile=$(dirname "$0")/Containerfile
# shellcheck source=packaging/bare-root.sh
. "$(dirname "$0")/bare-root.sh"

add_source() {
    mkdir "$folder/$1/source"
    tar -xf "$tarball" -C "$folder/$1/source" --strip-components 1
}

# Runs the RUN lines of stage $2 of the Containerfile in root $1.
run_stage() {
    inside "$1" "$(awk -v stage="$2" '/^FROM/ { n++ } n == stage && sub(/^RUN /, "")' "$containerfile")"
}

echo "== The README's commands"
new_root readme
add_source readme
inside readme 'apt-get update -qq && apt-get install -y -qq --no-install-recommends make
    cd /source
    if make; then echo "plain make should have named what is missing"; exit 1; fi
    make demo && ls demo/*/00059.png && make test'

[ -z "${SUITE:-}" ] || exit 0

echo "== The Containerfile"
new_root build
add_source build
run_stage build 1
new_root image
cp "$folder"/build/build/goldframe_*.deb "$folder/image/tmp/"
run_stage image 2

echo "== The package, with no source in sight"
cp -a "$folder/build/source/reference_images" "$folder/image/goldens"
inside image 'mkdir /project && cd /project
    goldframe init && goldframe test --update && goldframe test
    goldframe render builtin:clouds --duration 0.5 -o clouds.mp4
    goldframe scenes mining_site && goldframe test scenes/mining_site.yaml --goldens /goldens'
echo "All passed."
