package diag

// Rules on what other programs read from a string: first-boot data, attachments and NMState.
var (
	InvalidSysprep      = refuse("invalid-sysprep", "sysprep does not have exactly one source, or its file is not XML.")
	CloudInitHeader     = silenceable("cloud-init-header", "User data does not start with a header that cloud-init knows, so it would be ignored.")
	CloudInitType       = silenceable("cloud-config-type", "A cloud-config value has a type that cloud-init refuses or misreads, such as \"no\" for a boolean.")
	CloudInitKey        = warn("cloud-config-key", "A cloud-config key is misspelt or unknown, and cloud-init would ignore it.")
	CloudInitDeprecated = warn("cloud-config-deprecated", "A cloud-config or network-config key is deprecated.")
	CloudInitUser       = warn("cloud-config-user", "A password or key would not reach the user that it is meant for.")
)
