#!/bin/sh
# Fails if a folder of src/ includes a later one, or if GL headers leave src/gl.
set -eu
set -- base image media glsl scene import load world gl render output compare harness library cli
status=0
while [ $# -gt 1 ]; do
    layer=$1
    shift
    later=$(echo "$*" | tr ' ' '|')
    if grep -rnE "#include \"($later)/" src/"$layer"; then status=1; fi
done
if grep -rn '#include "library/' src/cli; then status=1; fi # it is not in the program
if grep -rnE --exclude-dir=gl '#include <(E?GL|GLES[0-9]*)/' src; then status=1; fi
[ $status = 0 ] || echo "These break the layer order of docs/architecture.md" >&2
exit $status
