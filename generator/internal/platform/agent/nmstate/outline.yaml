# nmstate reads a number or a boolean from text too. Sections that no installer's host is known to need are left open.
.number: &number int|string
.flag: &flag bool|string
.resolver: &resolver {server: [string], search: [string], options: [string]}

.ip: &ip
  enabled: *flag
  dhcp: *flag
  address:
    - {ip: any, prefix-length: any, mptcp-flags: [string], valid-life-time: any, valid-left: any, valid-lft: any,
       preferred-life-time: any, preferred-left: any, preferred-lft: any, protocol: any}
  addr-gen-mode: string
  allow-extra-address: *flag
  auto-dns: *flag
  auto-gateway: *flag
  auto-route-metric: *number
  auto-route-table-id: *number
  auto-routes: *flag
  autoconf: *flag
  dhcp-client-id: string
  dhcp-custom-hostname: string
  dhcp-duid: string
  dhcp-send-hostname: *flag
  forwarding: *flag
  prefix-route-metric: *number
  token: string

.bond: &bond
  mode: int|string
  port: [string]
  ports: [string]
  ports-config: [{name: string, priority: *number, queue-id: *number, "*": any}]
  options:
    {ad_actor_sys_prio: *number, ad_actor_system: string, ad_select: *number, ad_user_port_key: *number, all_slaves_active: *number,
     arp_all_targets: *number, arp_interval: *number, arp_ip_target: string, arp_missed_max: *number, arp_validate: *number,
     balance-slb: any, balance_slb: any, downdelay: *number, fail_over_mac: *number, lacp_active: any, lacp_rate: *number,
     lp_interval: *number, miimon: *number, min_links: *number, ns_ip6_target: [string], num_grat_arp: *number, num_unsol_na: *number,
     packets_per_slave: *number, peer_notif_delay: *number, primary: string, primary_reselect: *number, resend_igmp: *number,
     tlb_dynamic_lb: any, updelay: *number, use_carrier: any, xmit_hash_policy: *number}

.bridgePorts: &bridgePorts [{name: string, "*": any}]

.route: &route
  {state: one of absent ignore, destination: string, next-hop-interface: string, next-hop-address: string, metric: *number,
   table-id: *number, weight: *number, route-type: one of blackhole unreachable prohibit, source: string, cwnd: *number,
   initcwnd: *number, initrwnd: *number, mtu: *number, lock-mtu: *flag, quickack: *flag, advmss: *number, vrf-name: string}

description: string
hostname: {config: string, running: string}
dns-resolver: {config: *resolver, running: *resolver}
routes: {config: [*route], running: [*route]}
route-rules:
  config:
    - {state: one of absent, family: one of ipv4 ipv6, ip-from: string, ip-to: string, priority: *number, route-table: *number,
       fwmark: *number, fwmask: *number, action: string, iif: string, suppress-prefix-length: *number, suppress_prefixlength: *number}
ovn: any
ovs-db: any
interfaces:
  - name: string
    type: >-
      one of ethernet bond vlan linux-bridge dummy hsr infiniband ip-tunnel ipsec ipvlan loopback mac-vlan mac-vtap macsec
      ovs-bridge ovs-interface tun unknown veth vrf vxlan xfrm
    state: one of up down absent ignore unknown
    identifier: one of name mac-address pci-address
    accept-all-mac-addresses: *flag
    alt-names: any
    controller: string
    copy-mac-from: string
    description: string
    driver: string
    mac-address: string
    max-mtu: *number
    min-mtu: *number
    mtu: *number
    pci-address: string
    permanent-mac-address: string
    profile-name: string
    wait-ip: one of any ipv4 ipv6 ipv4+ipv6
    ipv4: *ip
    ipv6: *ip
    link-aggregation: *bond
    bond: *bond
    bridge: {port: *bridgePorts, ports: *bridgePorts, slaves: *bridgePorts, options: any, allow-extra-patch-ports: *flag}
    ethernet: {auto-negotiation: *flag, duplex: one of full half, speed: *number, sr-iov: any, qeth: any}
    vlan:
      {base-iface: string, id: *number, protocol: one of 802.1q 802.1ad, registration-protocol: one of gvrp mvrp none,
       reorder-headers: *flag, loose-binding: *flag, ingress-qos-map: any, egress-qos-map: any}
    802.1x: any
    dispatch: any
    dpdk: any
    ethtool: any
    hsr: any
    infiniband: any
    ip-tunnel: any
    ipvlan: any
    libreswan: any
    lldp: any
    mac-vlan: any
    mac-vtap: any
    macsec: any
    mptcp: any
    ovs-db: any
    patch: any
    veth: any
    vrf: any
    vxlan: any
