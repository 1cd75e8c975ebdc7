#!/bin/sh
# One task's share of the frames. Arguments: FOLDER INPUT [RENDER OPTION...]
#SBATCH --job-name=goldframe-render
#SBATCH --cpus-per-task=4
#SBATCH --output=render-%A_%a.log
#SBATCH --requeue
set -eu
folder=$1
shift
exec goldframe render --shard auto --resume --jobs "$SLURM_CPUS_PER_TASK" -o "$folder" "$@"
