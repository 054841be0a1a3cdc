apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: guest
spec:
  # As defaults, these reach the VM under either of its names.
  defaults:
    # The test puts its own Debian on any disk that has an image.
    image: https://images.example.com/debian.qcow2
    memory: 1Gi
    disk: {size: 2Gi}
    disks:
      cache: {size: 32Mi}
      data: {size: 64Mi, volumeMode: Block}
    networks:
      default: {defaultRoute: false, routes: [10.128.0.0/14]}
      lan:
        multus: infra/vlan10
        address: 192.0.2.53/24
        gateway: 192.0.2.1
        routes: [{to: 198.51.100.0/24, via: 192.0.2.254}]
        search: example.com
        mtu: 1400
    sshKeys:
      - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB ann
      - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgIC bob
    cloudInit:
      # overwrite would wipe the disk if first boot ran again.
      fs_setup:
        - {device: /dev/disk/by-id/virtio-data, filesystem: ext4, overwrite: true}
      mounts:
        - [/dev/disk/by-id/virtio-data, /srv/data]
      bootcmd:
        - echo bootcmd >> /var/log/commands
      runcmd:
        - echo runcmd >> /var/log/commands
        - cat /proc/sys/kernel/random/uuid > /srv/data/file
  vms:
    db: {}
