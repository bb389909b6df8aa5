#!/bin/bash
#SBATCH --job-name=spinodal
#SBATCH --output=spinodal-%A-%a.log
#
# One shard of a Spinodal experiment for each task of a Slurm job array:
#
#   sbatch --array=1-8 spinodal-array.sh 8 results -K 9 -N 4095 --runs 500
#   spinodal-cli merge results/shard-*.json -o all.json
#
# The arguments are the number of shards, a folder, and then what `spinodal-cli run` takes, with
# FILE first if there is one. To rerun or finish shard 3, submit the same line with --array=3.
# Set SPINODAL_CLI if spinodal-cli is not on the PATH of the nodes.
set -euo pipefail

if (($# < 2)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    echo "usage: sbatch --array=1-COUNT spinodal-array.sh COUNT FOLDER [FILE] [options]" >&2
    exit 2
fi
count=$1
folder=$2
shift 2
shard=$folder/shard-$SLURM_ARRAY_TASK_ID.json
mkdir -p -- "$folder"

# An earlier attempt takes the place of FILE or the preset, so that its finished runs are kept.
if [[ -e $shard ]]; then
    [[ ${1:--} == -* ]] || shift
    options=()
    while (($# > 0)); do
        case $1 in
        --preset) shift ;;
        --preset=*) ;;
        *) options+=("$1") ;;
        esac
        shift
    done
    set -- "$shard" "${options[@]}"
fi

# With exec, the SIGTERM of a time limit reaches the program, which writes what is finished.
# A --threads among the arguments comes later, and wins.
threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-0}}
exec "${SPINODAL_CLI:-spinodal-cli}" run --threads "$threads" "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/$count" -o "$shard"
