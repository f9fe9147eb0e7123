#!/usr/bin/env bash
# Runs a command beside a SLURM of one node, in the current folder. Call it through
# `unshare --net --pid --fork`, so that nothing listens outside or outlives it.
set -euo pipefail
ip link set lo up
# SLURM finds no address at all on a machine that has only 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
node=$(hostname --short)
export SLURM_CONF=$PWD/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=all Nodes=$node Default=YES State=UP
CONF
slurmctld -D 2>slurmctld.log &
slurmd -D 2>slurmd.log &
timeout 60 bash -c 'until sinfo --noheader --states=idle 2>/dev/null | grep -q idle; do sleep 1; done'
"$@"
