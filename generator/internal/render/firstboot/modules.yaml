# The settings of cloud-init's more usual modules. Booleans are left to checkValue, which knows YAML 1.1's words for them.
"*": any
apt: {"*": any}
ca_certs: {remove_defaults: any, remove-defaults: any, trusted: any}
disk_setup: {"*": {table_type: one of mbr gpt, layout: any, overwrite: any}}
fs_setup: [{label: any, filesystem: string, device: string, partition: any, overwrite: any, replace_fs: any, extra_opts: any, cmd: any}]
growpart: {mode: any, devices: [string], ignore_growroot_disabled: any, resize_lv: any}
keyboard: {layout: any, model: any, variant: any, options: any}
mounts: [[any]]
ntp: {enabled: any, ntp_client: string, servers: [string], pools: [string], peers: [string], allow: [string], config: any}
phone_home: {url: string, post: any, tries: any}
power_state: {mode: one of poweroff reboot halt, delay: any, message: any, timeout: any, condition: any}
resolv_conf: {nameservers: [string], searchdomains: [string], domain: any, sortlist: any, options: any}
rh_subscription: {"*": any}
ssh_keys: {"*": string}
swap: {filename: string, size: any, maxsize: any}
yum_repos: {"*": {"*": any}}
