#!/usr/bin/env bash
# Runs the cluster tests: scripts/test_cluster.sh PYTHON [PYTEST OPTIONS]
#
# Ray calls out to the internet when it starts a cluster, whatever its settings say. So the tests
# run in a network namespace that has only loopback, with a scratch home folder. The process
# namespace ends every process of Ray when the tests end, however they do.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d /tmp/ray.XXXXXX) # short, because Ray puts sockets in it
trap 'rm -rf "$scratch"' EXIT
touch "$scratch/ray_bootstrap_config.yaml" # without it, Ray probes for a cloud's metadata

namespaces=(--net --pid --fork --kill-child --mount-proc)
[ "$(id -u)" = 0 ] || namespaces+=(--map-root-user)

python=$1
shift
unshare "${namespaces[@]}" env -u RAY_ADDRESS HOME="$scratch" RAY_TMPDIR="$scratch" \
    RAY_USAGE_STATS_ENABLED=0 RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0 \
    sh -c 'ip link set lo up && "$@"' sh "$python" -m pytest -q -m cluster tests/cluster "$@"
