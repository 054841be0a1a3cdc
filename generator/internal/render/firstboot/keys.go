package firstboot

import (
	"slices"
	"strings"
)

// knownKeys are the top-level keys that cloud-init's modules and base configuration read.
var knownKeys = strings.Fields(`
	allow_public_ssh_keys ansible apk_repos apt apt_pipelining authkey_hash autoinstall bootcmd byobu_by_default ca_certs chef
	chpasswd cloud_config_modules cloud_final_modules cloud_init_modules create_hostname_file datasource datasource_list
	device_aliases disable_ec2_metadata disable_root disable_root_opts disk_setup drivers fan final_message fqdn fs_setup groups
	growpart grub_dpkg hostname keyboard landscape launch-index locale locale_configfile lxd manage_etc_hosts manage_resolv_conf
	mcollective merge_how merge_type mount_default_fields mounts no_ssh_fingerprints ntp output package_reboot_if_required
	package_update package_upgrade packages password phone_home power_state prefer_fqdn_over_hostname preserve_hostname puppet
	random_seed reporting resize_rootfs resolv_conf rh_subscription rpi rsyslog runcmd salt_minion snap spacewalk ssh
	ssh_authorized_keys ssh_deletekeys ssh_fp_console_blacklist ssh_genkeytypes ssh_import_id ssh_key_console_blacklist ssh_keys
	ssh_publish_hostkeys ssh_pwauth ssh_quiet_keygen swap system_info timezone ubuntu_pro updates user users vendor_data version
	vyos_config_commands wireguard write_files yum_repo_dir yum_repos zypper`)

// windowsKeys has Cloudbase-Init's own as well.
var windowsKeys = slices.Concat(knownKeys, []string{"set_hostname", "set_timezone"})

// userKeys are the keys of an entry of users.
var userKeys = strings.Fields(`
	create_groups doas expiredate gecos groups hashed_passwd homedir inactive lock_passwd name no_create_home no_log_init
	no_user_group passwd plain_text_passwd primary_group selinux_user shell snapuser ssh_authorized_keys ssh_import_id
	ssh_redirect_user sudo system uid`)

var (
	writeFileKeys = strings.Fields(`append content defer encoding owner path permissions source`)
	chpasswdKeys  = strings.Fields(`expire users`)
	// passwordEntryKeys are the keys of an entry of chpasswd.users.
	passwordEntryKeys = strings.Fields(`name password type`)
)

// replacements maps deprecated keys to what took their place. Hyphenated spellings of known keys are found by rule.
var replacements = map[string]string{
	"apt_update": "package_update", "apt_upgrade": "package_upgrade", "apt_reboot_if_required": "package_reboot_if_required",
	"ubuntu_advantage": "ubuntu_pro", "list": "users, with name, password and type for each",
}

// booleanKeys take a boolean wherever they stand. As text, "no" would count as true.
var booleanKeys = strings.Fields(`
	allow_public_ssh_keys append create_groups create_hostname_file defer disable_ec2_metadata disable_root emit_keys_to_console
	enabled expire gpgcheck ignore_growroot_disabled layout lock_passwd lock-passwd manage_etc_hosts manage_resolv_conf no_create_home
	no_log_init no_ssh_fingerprints no_user_group overwrite package_reboot_if_required package_update package_upgrade
	prefer_fqdn_over_hostname preserve_hostname preserve_sources_list remove_defaults resize_rootfs ssh_deletekeys ssh_pwauth
	ssh_quiet_keygen ssh_redirect_user sudo system apt_update apt_upgrade apt_reboot_if_required`)

var (
	listKeys = strings.Fields(`bootcmd fs_setup mounts packages runcmd ssh_authorized_keys write_files`)
	// secretKeys hold a credential. A hash counts too: it can be attacked offline.
	secretKeys = strings.Fields(`password passwd plain_text_passwd plain-text-passwd hashed_passwd hashed-passwd
		activation-key activation_key rsa_private ecdsa_private ed25519_private`)
)
