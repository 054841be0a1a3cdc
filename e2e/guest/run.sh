#!/bin/sh
# Installs QEMU, builds the guest's root unless it is cached, and runs the test. Arguments go to go test.
set -eu

cd "$(dirname "$0")"
PATH=$(cd ../../bin && pwd):$PATH:/usr/sbin
packages='e2fsprogs genisoimage mmdebstrap qemu-system-x86'

fail() {
	echo "make guest $*" >&2
	exit 1
}

as_root() {
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif command -v sudo >/dev/null; then
		sudo "$@"
	else
		fail "needs root to install $packages, and to build the guest's root; run it as root, or install sudo"
	fi
}

if ! grep -qsx ID=debian /etc/os-release || [ "$(dpkg --print-architecture)" != amd64 ]; then
	fail "builds the guest from this machine's apt sources; run it on Debian for amd64, in a privileged container if need be"
fi
if ! unshare --map-root-user --net true; then
	fail "runs QEMU in user and network namespaces of its own; allow unprivileged user namespaces, or use a privileged container"
fi

# shellcheck disable=SC2086 # one word a package
if [ "$(dpkg-query -W -f '${db:Status-Status}\n' $packages 2>&1 | sort -u)" != installed ]; then
	as_root apt-get update -q
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $packages
fi

# The folder is named after the recipe and the release, so that changing either builds afresh.
root=${XDG_CACHE_HOME:-$HOME/.cache}/virtwave/guest/$(cat root/* /etc/os-release | cksum | cut -d' ' -f1)
if [ ! -e "$root/complete" ]; then
	rm -rf "$root"
	mkdir -p "$root"
	as_root apt-get update -q
	as_root root/build.sh "$root"
	touch "$root/complete"
fi

VIRTWAVE_GUEST_ROOT=$root exec "${GO:-go}" test -tags guest -count=1 -timeout 60m -v "$@" .
