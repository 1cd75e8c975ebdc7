#!/bin/sh
# Renders a scene as a Slurm array, and encodes it once every task has succeeded.
#
#   submit.sh TASKS CLIP INPUT [RENDER OPTION...]
#   submit.sh 16 film.mp4 film.yaml --size 3840x2160 --motion-blur 8
#
# Run it in a folder that the nodes share, with goldframe on their PATH. Frames
# go to CLIP.frames. After a failure, run it again: finished frames are kept.
# Choose a partition, an account or a time limit with SBATCH_PARTITION,
# SBATCH_ACCOUNT and SBATCH_TIMELIMIT.
set -eu
[ $# -ge 3 ] || { echo "usage: $0 TASKS CLIP INPUT [RENDER OPTION...]" >&2; exit 2; }
tasks=$1 clip=$2
shift 2
here=$(dirname "$0")

render=$(sbatch --parsable --array="1-$tasks" "$here/render.sbatch" "$clip.frames" "$@")
render=${render%%;*} # a federation appends the cluster's name
encode=$(sbatch --parsable --dependency="afterok:$render" "$here/encode.sbatch" \
    "$clip.frames" "$clip")
echo "render job $render, encode job ${encode%%;*}"
