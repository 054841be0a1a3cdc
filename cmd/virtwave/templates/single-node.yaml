# Single-node OpenShift in a KVM guest. `virtwave installer FILE -o DIR --pull-secret FILE` writes
# all that the install needs, with a README of the next commands.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: sno # the API is then api.sno.example.com
spec:
  version: "4.19" # in quotes, or YAML would read 4.20 as 4.2
  # distribution: okd # needs no pull secret
  baseDomain: example.com
  # To log in to the node, paste the line from your ~/.ssh/id_ed25519.pub:
  # sshKeys: ["ssh-ed25519 AAAA..."]
  platform:
    libvirt: {bridge: br0} # for a physical machine, write none: {} instead
  network:
    machine: 192.168.100.0/24
    gateway: 192.168.100.1
    dns: [192.168.100.1]
  hosts:
    node0:
      ip: 192.168.100.10
      mac: "52:54:00:00:64:0a"
      interface: enp1s0
      rootDevice: /dev/vda
