# Version 3 of Ignition's config. Disks, RAID and LUKS are left open.
.resource: &resource {source: string, compression: string, httpHeaders: [{name: string, value: string}], verification: {hash: string}}
.owner: &owner {id: int, name: string}
.node: &node {path: string, overwrite: bool, user: *owner, group: *owner}

ignition: {version: string, config: {merge: [*resource], replace: *resource}, proxy: any, security: any, timeouts: any}
kernelArguments: {shouldExist: [string], shouldNotExist: [string]}
passwd:
  groups: [{name: string, gid: int, passwordHash: string, shouldExist: bool, system: bool}]
  users:
    - {name: string, passwordHash: string, sshAuthorizedKeys: [string], uid: int, gecos: string, homeDir: string, noCreateHome: bool,
       primaryGroup: string, groups: [string], noUserGroup: bool, noLogInit: bool, shell: string, shouldExist: bool, system: bool}
storage:
  files: [{<<: *node, mode: int, contents: *resource, append: [*resource]}]
  directories: [{<<: *node, mode: int}]
  links: [{<<: *node, target: string, hard: bool}]
  disks: [any]
  filesystems: [any]
  luks: [any]
  raid: [any]
systemd:
  units: [{name: string, enabled: bool, mask: bool, contents: string, dropins: [{name: string, contents: string}]}]
