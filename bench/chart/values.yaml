namespace: fleet
image: fedora
diskSize: 30Gi
packages: [nginx]
port: 80
vms: {}
