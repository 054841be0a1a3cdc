package firstboot

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/valid"
)

var passwordHash = lazy.Regexp(`^[!*]*\$[0-9a-z]+[$,]\S+\s*$`)

// isHash also takes what /etc/shadow has for no password at all.
func isHash(text string) bool { return isNoPassword(text) || passwordHash().MatchString(text) }

func isNoPassword(text string) bool { return strings.Trim(text, "!*") == "" }

// field returns the value under a key, or under its deprecated spelling with hyphens.
func field(mapping *document.Node, key string) *document.Node {
	if old := strings.ReplaceAll(key, "_", "-"); mapping.Has(old) {
		return mapping.At(old)
	}
	return mapping.At(key)
}

func (c checker) checkUsers(config *document.Node) {
	c.checkPublicKeys(field(config, "ssh_authorized_keys"))
	if config.Has("user") {
		c.checkKeys(config.At("user"), userKeys)
		c.checkUser(config.At("user"), config)
	}
	for _, user := range itemsAt(config, "users") {
		// A key that is not known may be the name, misspelt.
		if c.checkKeys(user, userKeys) && user.Kind == document.Mapping && user.At("name").Text == "" && !user.At("snapuser").Present() {
			c.diags.Add(diag.CloudInitUser, user,
				"cloud-init makes no user of an entry without a name; add name, or remove a stray dash before it")
			continue
		}
		c.checkUser(user, config)
	}
	if config.Has("password") {
		checkDefaultUser(config, "password", c.diags)
		if config.At("chpasswd", "users").Present() || config.At("chpasswd", "list").Present() {
			c.diags.Add(diag.CloudInitUser, config.At("password"), "password is ignored once chpasswd lists users; move it there")
		}
	}
	for _, entry := range itemsAt(config.At("chpasswd"), "users") {
		c.checkPasswordEntry(entry)
	}
}

func (c checker) checkUser(user, config *document.Node) {
	c.checkPublicKeys(field(user, "ssh_authorized_keys"))
	if c.IsWindows {
		return
	}
	if name := user.At("name"); strings.ContainsAny(name.Text, " :,") {
		c.diags.Add(diag.CloudInitUser, name,
			"Linux makes no user whose name has a space, colon or comma; put the full name in gecos")
	}
	c.checkOwnGroup(user, config)
	if sudo := user.At("sudo"); sudo.Plain() == true {
		c.diags.Add(diag.CloudInitType, sudo, "sudo takes a rule, not true; write \"ALL=(ALL) NOPASSWD:ALL\"")
	}
	for _, key := range []string{"passwd", "hashed_passwd", "plain_text_passwd"} {
		switch password := field(user, key); {
		case isNoPassword(password.Text):
		case key != "plain_text_passwd" && !isHash(password.Text):
			c.diags.Add(diag.CloudInitUser, password,
				"%s takes a hash, so no one could log in with this; write what `openssl passwd -6` prints, or use plain_text_passwd", key)
		case staysLocked(user, config):
			c.diags.Add(diag.CloudInitUser, password, "cloud-init locks this password once it has set it; write lock_passwd: false")
		}
	}
}

// staysLocked is false where chpasswd may give the user a password again, and where a misspelt key may be the one that unlocks it.
func staysLocked(user, config *document.Node) bool {
	isLocked, isWord := document.BoolWord(field(user, "lock_passwd").Text)
	isNamed := func(entry *document.Node) bool { return entry.At("name").Text == user.At("name").Text }
	isMisspelt := func(entry *document.Node) bool {
		return diag.Nearest(entry.Key, userKeys) == "lock_passwd" && entry != field(user, "lock_passwd")
	}
	return (isLocked || !isWord) && !config.At("chpasswd", "list").Present() &&
		!slices.ContainsFunc(itemsAt(config.At("chpasswd"), "users"), isNamed) && !slices.ContainsFunc(user.Children, isMisspelt)
}

var passwordTypes = []string{"hash", "text", "RANDOM"}

func (c checker) checkPasswordEntry(entry *document.Node) {
	if !c.checkKeys(entry, passwordEntryKeys) {
		return
	}
	switch password, kind := entry.At("password"), entry.At("type"); {
	case !entry.At("name").Present() || !password.Present() && kind.Text != "RANDOM":
		c.diags.Add(diag.CloudInitType, entry, "this entry lacks a name or a password; write {name: ..., password: ..., type: text}")
	case kind.Present() && !slices.Contains(passwordTypes, kind.Text):
		c.diags.Add(diag.CloudInitUser, kind, "cloud-init skips an entry of this type; %s", diag.Instead(kind.Text, passwordTypes))
	case !kind.Present() && !isHash(password.Text):
		c.diags.Add(diag.CloudInitUser, password, "cloud-init takes this for a hash, so no one could log in; add type: text")
	case kind.Text == "hash" && !isHash(password.Text):
		c.diags.Add(diag.CloudInitUser, password, "this is no hash, so no one could log in; write type: text")
	case kind.Text == "text" && passwordHash().MatchString(password.Text) && strings.Count(password.Text, "$") > 2:
		c.diags.Add(diag.CloudInitUser, kind, "the hash itself would become the password; write type: hash")
	}
}

// CheckKeysArrive reports a cloud-config that leaves no user to log in with the VM's SSH keys.
func CheckKeysArrive(config *document.Node, diags *diag.List) {
	// Root always gets them too, and can use them once it is not disabled.
	if isDisabled, isWord := document.BoolWord(config.At("disable_root").Text); isDisabled || !isWord {
		checkDefaultUser(config, "sshKeys", diags)
	}
}

// checkDefaultUser reports a list of users that drops the default user, whom the named field is for.
func checkDefaultUser(config *document.Node, field string, diags *diag.List) {
	users := config.At("users")
	// cloud-init takes an entry without a name for the default user's.
	isDefault := func(user *document.Node) bool {
		return user.Text == "default" || user.At("name").Text == "default" || user.Kind == document.Mapping && !user.At("name").Present()
	}
	if users.Kind == document.List && !config.At("user").Present() && !slices.ContainsFunc(users.Children, isDefault) {
		diags.Add(diag.CloudInitUser, users, "this list drops the image's default user, whom %s is for; add the entry default", field)
	}
}

func (c checker) checkPublicKeys(keys *document.Node) {
	if keys.Kind == document.String {
		CheckPublicKeys(keys.Text, keys, c.diags)
	}
	for _, key := range keys.Items() {
		if key.Kind == document.Mapping {
			c.diags.Add(diag.CloudInitType, key, "YAML reads this key as a mapping; quote the whole line")
		} else {
			CheckPublicKeys(key.Text, key, c.diags)
		}
	}
}

// CheckPublicKeys checks text that is bound for authorized_keys. sshd skips a bad line, so other keys still work.
func CheckPublicKeys(text string, at diag.Locator, diags *diag.List) {
	var found diag.List
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !hasPlaceholder(line) &&
			valid.SSHKey(&found, at, line) == "" {
			diags.Add(diag.CloudInitUser, at, "%s", found.Sorted()[0].Message)
			return
		}
	}
}
