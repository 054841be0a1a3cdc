# The config of each CNI plugin that VMs usually meet, by its type. A plugin ignores a key that it does not know.
.ranges: &ranges [{id: int, minID: int, maxID: int}]
.common: &common
  cniVersion: one of 0.1.0 0.2.0 0.3.0 0.3.1 0.4.0 1.0.0 1.1.0
  name: string
  type: string
  args: any
  capabilities: {"*": bool}
  dns: {nameservers: [string], domain: string, search: [string], options: [string]}
  runtimeConfig: any
  mac: any
  deviceID: any
  logLevel: any
  logFile: any
  ipam:
    {type: string, subnet: string, range: string, rangeStart: string, rangeEnd: string, range_start: string, range_end: string,
     gateway: string, exclude: [string], ranges: [any], ipRanges: [any], addresses: [{address: string, gateway: string}],
     routes: [{dst: string, gw: string, "*": any}], "*": any}

"*": {<<: *common, "*": any}
bridge: &bridge
  {<<: *common, bridge: string, vlan: int, vlanTrunk: *ranges, preserveDefaultVlan: bool, mtu: int, macspoofchk: bool,
   disableContainerInterface: bool, portIsolation: bool, isGateway: bool, isDefaultGateway: bool, forceAddress: bool, ipMasq: bool,
   ipMasqBackend: string, hairpinMode: bool, promiscMode: bool, enabledad: bool}
cnv-bridge: *bridge
ovs:
  {<<: *common, bridge: string, vlan: int, trunk: *ranges, mtu: int, ofport_request: int, interface_type: string,
   configuration_path: string, socket_file: string}
macvlan: {<<: *common, master: string, mode: one of bridge private vepa passthru, mtu: int, linkInContainer: bool, bcqueuelen: int}
ipvlan: {<<: *common, master: string, mode: one of l2 l3 l3s, mtu: int, linkInContainer: bool}
sriov:
  {<<: *common, vlan: int, vlanQoS: int, vlanProto: string, spoofchk: one of on off, trust: one of on off,
   link_state: one of auto enable disable, min_tx_rate: int, max_tx_rate: int, mtu: int}
ovn-k8s-cni-overlay:
  {<<: *common, topology: one of layer2 localnet layer3, netAttachDefName: string, role: one of primary secondary, mtu: int,
   vlanID: int, subnets: string, excludeSubnets: string, reservedSubnets: string, infrastructureSubnets: string, joinSubnet: string,
   transitSubnet: string, defaultGatewayIPs: string, allowPersistentIPs: bool, physicalNetworkName: string, transport: string,
   evpn: any}
