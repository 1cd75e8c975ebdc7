#!/bin/bash
# usage: workflow-check.sh FOLDER PROGRAM      (as root)
# Runs the commands of the workflow that `init` writes, in new Debian 12 roots
# under FOLDER: a first push, which builds this repository's last commit, and a
# second that has only the caches. Copying stands in for GitHub's actions.
set -euo pipefail
folder=$(realpath -m "$1") goldframe=$(realpath "$2")
# shellcheck source=packaging/bare-root.sh
. "$(dirname "$0")/bare-root.sh"

# Prints a field of each step that has it, such as "run".
steps() {
    "${PYTHON:-python3}" -c 'import sys, yaml
for step in yaml.safe_load(open(sys.argv[1]))["jobs"]["goldens"]["steps"]:
    saved = step["with"]["path"] if "cache/save" in step.get("uses", "") else None
    print({"saved": saved, **step}.get(sys.argv[2]) or "")' \
        "$folder/first/project/.github/workflows/goldframe.yml" "$1"
}

echo "== The first push"
new_root first
git clone --quiet --bare . "$folder/first/goldframe.git"
"$goldframe" init "$folder/first/project" --source file:///goldframe.git
(cd "$folder/first/project" && "$goldframe" test --update)
new_root second
cp -a "$folder/first/project" "$folder/second/"
time inside first "cd /project; $(steps run)"

echo "== The library of the package"
inside first 'cp -r /usr/share/doc/goldframe/examples/engine-test /engine; cd /engine
    pkg-config --cflags --libs goldframe | xargs cc engine_test.c
    ./a.out sunset goldens results || goldframe approve --from results --goldens goldens --all
    ./a.out sunset goldens results'

echo "== A push that changes a picture, with the caches and without the source"
for path in $(steps saved); do
    [ -n "$(find "$folder/first/project/$path" -type f)" ]
    (cd "$folder/first/project" && cp -a --parents "$path" "$folder/second/project")
done
sed -i 's/rings: 9/rings: 10/' "$folder/second/project/scenes/ripple.yaml"
status=0
time inside second "cd /project; $(steps run)" || status=$?
[ $status = 1 ]
inside second 'cd /project; test -s goldframe-results/index.html; test ! -e /usr/bin/gcc
    goldframe approve --all; goldframe test'
echo "All passed."
