# What versions 1 and 2 of cloud-init's network data share with netplan. Netplan has more keys, so only a near miss of these is reported.
.link: &link
  match: {macaddress: any, name: any, driver: any}
  set-name: any
  addresses: [any]
  nameservers: {addresses: string|list, search: string|list} # Without netplan, cloud-init splits text at its spaces.
  routes: [{to: string, via: string, metric: any, on-link: any, table: any, from: any, scope: any, type: any, mtu: any}]
  dhcp4: any
  dhcp6: any
  dhcp4-overrides: any
  dhcp6-overrides: any
  dhcp-identifier: any
  gateway4: any
  gateway6: any
  macaddress: any
  mtu: any
  optional: any
  accept-ra: any
  link-local: any
  renderer: any

version: any
renderer: any
config: any
ethernets: {"*": *link, renderer: any}
bonds: {"*": {<<: *link, interfaces: [string], parameters: any}, renderer: any}
bridges: {"*": {<<: *link, interfaces: [string], parameters: any}, renderer: any}
vlans: {"*": {<<: *link, id: any, link: any}, renderer: any}
vrfs: any
wifis: any
