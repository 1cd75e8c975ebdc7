#!/bin/sh
# Installs those of the named Debian or Ubuntu packages that are missing.
set -eu
if ! command -v dpkg-query >/dev/null; then
    echo "Not Debian or Ubuntu: assuming that the equivalents of these are installed: $*" >&2
    exit 0
fi
missing=
for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get -qq update
# shellcheck disable=SC2086 # a list of words
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install -y --no-install-recommends $missing >/dev/null
