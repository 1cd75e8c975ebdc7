#!/bin/sh
# Joins the frames; it fails if any is missing. Arguments: FOLDER CLIP
#SBATCH --job-name=goldframe-encode
#SBATCH --cpus-per-task=4
#SBATCH --output=encode-%j.log
#SBATCH --kill-on-invalid-dep=yes
set -eu
exec goldframe encode --jobs "$SLURM_CPUS_PER_TASK" -o "$2" -- "$1"
