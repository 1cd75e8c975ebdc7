#!/bin/sh
# usage: origin.sh VERSION
# Prints the C source of src/cli/origin.h for this checkout. SOURCE_URL and
# SOURCE_REVISION, if they are set, win over what git says.
set -eu
# shellcheck disable=SC2016 # `git archive` puts the commit here
revision='$Format:%H$'
url=
if [ -e .git ]; then # and so not the repository of a project that holds a copy
    url=$(git config remote.origin.url 2>/dev/null || true)
    revision=$(git rev-parse HEAD 2>/dev/null || true)
fi
case $revision in '' | '$'*) revision=v$1 ;; esac

# CI has no SSH key, and a password or token must not reach a user's repository.
url=$(printf '%s\n' "${url:-file://$PWD}" | sed -E '
    s#^ssh://([^/]*@)?([^/:]*)(:[0-9]*)?/#https://\2/#
    s#^[^/:]*@([^/:]*):/?#https://\1/#
    s#^(https?://)[^/]*@#\1#')

literal() { printf '%s\n' "$1" | sed 's/[\\"?]/\\&/g'; }
cat <<SOURCE
#include "cli/origin.h"
const gf_origin gf_build_origin = {"$(literal "${SOURCE_URL:-$url}")", "$(literal "${SOURCE_REVISION:-$revision}")"};
SOURCE
