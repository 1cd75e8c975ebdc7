#!/bin/sh
# Runs examples/slurm on a real single-node Slurm, and compares the clip with a
# direct render. The daemons live in namespaces of their own, where loopback is
# the only network and they end with this script; all their files are in a
# temporary folder.
set -eu
PATH=$PATH:/usr/sbin:/sbin

if [ "${1-}" != --inside ]; then
    for tool in munged slurmctld slurmd sbatch ffmpeg ip unshare; do
        command -v $tool >/dev/null ||
            { echo "No $tool: install slurm-wlm munge ffmpeg iproute2" >&2; exit 2; }
    done
    [ "$(id -u)" = 0 ] || { echo "slurmd needs root: run this with sudo" >&2; exit 2; }
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    trap 'exit 2' INT TERM
    unshare --net --uts --pid --mount-proc --kill-child \
        "$0" --inside "$(realpath "$1")" "$work"
    exit
fi

PATH=$(dirname "$2"):$PATH
work=$3
examples=$(realpath "$(dirname "$0")/../examples/slurm")
export SLURM_CONF="$work/slurm.conf"

fail() {
    echo "FAILED: $1" >&2
    tail -n 15 "$work"/*.log >&2
    exit 1
}

await() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.2
    done
    fail "gave up waiting for: $*"
}

node_is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }

start_cluster() {
    hostname localhost
    ip link set lo up
    # Slurm resolves names only if some address other than 127.0.0.1 exists.
    ip address add 127.0.0.2/8 dev lo
    chmod 755 .
    mkdir state spool
    cat >slurm.conf <<END
ClusterName=check
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8
PartitionName=all Nodes=localhost Default=YES
END
    mungekey --keyfile="$work/munge.key"
    munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
        --pid-file="$work/munged.pid" --seed-file="$work/munged.seed" >munged.log 2>&1 &
    await test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    await node_is_idle
}

submit() {
    "$examples/submit.sh" "$@"
    await queue_is_empty
}

cd "$work"
start_cluster
cat >wave.frag <<'END'
uniform float u_time;
void main() { gl_FragColor = 0.5 + 0.5 * sin(gl_FragCoord.xyxy / 9.0 + 5.0 * u_time); }
END
set -- wave.frag --size 160x90 --duration 2 --device software

submit 3 "a clip.mp4" "$@"
goldframe render "$@" --jobs 4 --quiet -o direct.mp4
[ "$(grep -l '^wrote 20 frames' render-*.log | wc -l)" = 3 ] || fail "the tasks' shares"
cmp "a clip.mp4" direct.mp4 || fail "the clip differs from a direct render"
echo "ok: three tasks and an encode step give the same clip as one render"

rm render-*.log "a clip.mp4" "a clip.mp4.frames/00031.png"
submit 2 "a clip.mp4" "$@"
grep -q '^wrote 1 frame .* kept 29' render-*.log || fail "finished frames were not kept"
cmp "a clip.mp4" direct.mp4 || fail "the resumed clip differs"
echo "ok: submitting again renders only the missing frame"

rm encode-*.log
echo 'not a shader' >>wave.frag
submit 2 broken.mp4 "$@"
[ -z "$(find . -name 'encode-*.log' -o -name broken.mp4)" ] || fail "a failed array was encoded"
echo "ok: the encode step is cancelled when a task fails"
