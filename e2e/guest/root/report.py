#!/usr/bin/python3
"""Writes what the guest sees to its second serial port, as the JSON that report_test.go reads. It judges nothing."""

import json
import socket
import subprocess
from pathlib import Path


def lines(path):
    return Path(path).read_text().splitlines() if Path(path).exists() else []


def ip(*args):
    return json.loads(subprocess.check_output(["ip", "-json", *args]))


def answers(address, device):
    return subprocess.run(["ping", "-c", "1", "-w", "30", "-I", device, address], check=False).returncode == 0


def nic(link):
    name = link["ifname"]
    routes = ip("-4", "route", "show", "dev", name)
    gateways = [route["gateway"] for route in routes if route["dst"] == "default"]
    networkd = dict(line.split("=", 1) for line in lines(f"/run/systemd/netif/links/{link['ifindex']}") if "=" in line)
    return {
        "name": name,
        "addresses": [f"{a['local']}/{a['prefixlen']}" for a in link["addr_info"] if a["family"] == "inet"],
        "gatewayAnswers": {gateway: answers(gateway, name) for gateway in gateways},
        "routes": {route["dst"]: route["gateway"] for route in routes if route["dst"] != "default" and "gateway" in route},
        "search": networkd.get("DOMAINS", "").split(),
        "mtu": link["mtu"],
    }


def disk(link):
    device = link.resolve()
    mounts = [line.split() for line in lines("/proc/mounts")]
    return {
        "device": device.name,
        "bytes": 512 * int(Path("/sys/class/block", device.name, "size").read_text()),
        "mountedAt": next((mount[1] for mount in mounts if mount[0] == str(device)), ""),
    }


# DHCP may not have finished.
subprocess.run(["/lib/systemd/systemd-networkd-wait-online", "--timeout=60"], check=False)
report = {
    "cloudInit": json.loads(Path("/run/cloud-init/result.json").read_text())["v1"],
    "uuid": Path("/sys/class/dmi/id/product_uuid").read_text().strip(),
    "hostname": socket.gethostname(),
    "hostKey": "".join(lines("/etc/ssh/ssh_host_ed25519_key.pub")),
    "authorizedKeys": lines("/home/debian/.ssh/authorized_keys"),
    "commands": lines("/var/log/commands"),
    "data": lines("/srv/data/file"),
    "nics": {link["address"]: nic(link) for link in ip("address") if link["link_type"] == "ether"},
    "disks": {link.name: disk(link) for link in Path("/dev/disk/by-id").glob("*")},
}
Path("/dev/ttyS1").write_text(json.dumps(report))
