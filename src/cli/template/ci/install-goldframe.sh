#!/bin/sh
# Installs goldframe in a Debian container. It is built once, and its package is
# kept in .goldframe-cache/package, which CI should cache by this file's hash.
set -eu

# goldframe @VERSION@. To upgrade, name another commit or tag.
url=@URL@
revision=@REVISION@

export DEBIAN_FRONTEND=noninteractive
package=$PWD/.goldframe-cache/package/$revision
apt-get update -qq
if [ ! -e "$package/done" ]; then
    apt-get install -y -qq --no-install-recommends ca-certificates git make
    source=$(mktemp -d)
    git -C "$source" init -q
    git -C "$source" fetch -q --depth 1 -- "$url" "$revision"
    git -C "$source" checkout -q FETCH_HEAD
    make -C "$source" deb CFLAGS=-O2 SOURCE_URL="$url"
    mkdir -p "$package"
    cp "$source"/build/goldframe_*.deb "$package/goldframe.deb"
    touch "$package/done"
fi
# Further packages, such as ffmpeg, can be named as arguments.
apt-get install -y -qq --no-install-recommends "$package/goldframe.deb" "$@"
