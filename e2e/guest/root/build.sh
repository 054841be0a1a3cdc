#!/bin/sh
# Builds a Debian root into the folder $1, as root.img, vmlinuz and initrd.img. Needs root, and current apt lists.
set -eu

out=$1
recipe=$(cd "$(dirname "$0")" && pwd)
packages=linux-image-cloud-amd64,systemd-sysv,udev,dbus,cloud-init,netplan.io,openssh-server,e2fsprogs,iproute2,iputils-ping

scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
# apt downloads as a user of its own.
chmod 755 "$scratch"
root=$scratch/root

# The packages come from where this machine gets its own, and by the same way.
# shellcheck disable=SC2016 # apt expands these
apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' 'Origin: Debian' |
	sort -u >"$scratch/sources.list"
if [ ! -s "$scratch/sources.list" ]; then
	echo "none of apt's sources is Debian's archive or a mirror of it; add one" >&2
	exit 1
fi
apt-config dump Acquire::http Acquire::https Acquire::Check-Valid-Until Acquire::Check-Date >"$scratch/apt.conf"
# shellcheck disable=SC1091 # the machine's own file
release=$(. /etc/os-release && echo "$VERSION_CODENAME")
mmdebstrap --mode=unshare --variant=apt --include="$packages" --aptopt="$scratch/apt.conf" --dpkgopt=force-unsafe-io \
	"$release" "$root" "$scratch/sources.list"

# Like a cloud image, the root knows nothing of the machine that built it, and has no identity yet.
rm -f "$root"/etc/apt/sources.list "$root"/etc/apt/sources.list.d/* "$root"/etc/apt/apt.conf.d/99mmdebstrap \
	"$root"/etc/resolv.conf "$root"/etc/ssh/ssh_host_*
echo localhost >"$root/etc/hostname"
: >"$root/etc/machine-id"

# With any other source in the list, cloud-init could go looking for a metadata service.
echo 'datasource_list: [NoCloud, None]' >"$root/etc/cloud/cloud.cfg.d/99-datasource.cfg"
# The root has no locales, so setting one would end cloud-init in an error. Its schema in 22.4 takes only a string here.
echo 'locale: "false"' >"$root/etc/cloud/cloud.cfg.d/99-locale.cfg"

# An emulated guest on a busy machine outlasts systemd's own deadlines.
printf 'DefaultTimeoutStartSec=20min\nDefaultDeviceTimeoutSec=20min\n' >>"$root/etc/systemd/system.conf"

install -m 0755 "$recipe/report.py" "$root/usr/local/bin/report"
install -m 0644 "$recipe/report.service" "$root/etc/systemd/system/"
chroot "$root" systemctl enable systemd-networkd.service report.service
# A NIC that never comes up should fail an assertion, not hold up the boot.
chroot "$root" systemctl mask systemd-networkd-wait-online.service

install -m 0644 "$root"/boot/vmlinuz-* "$out/vmlinuz"
install -m 0644 "$root"/boot/initrd.img-* "$out/initrd.img"
mke2fs -q -t ext4 -L root -d "$root" "$out/root.img" 2G
chmod 644 "$out/root.img"
