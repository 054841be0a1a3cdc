package firstboot

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

type checker struct {
	Guest
	diags *diag.List
	// verbatim is set for text that reaches cloud-init as written, whose YAML 1.1 reads a bare `no` as false.
	verbatim bool
}

// CheckMapping checks a cloud-config written in a spec, which virtwave will write out again.
func CheckMapping(config *document.Node, guest Guest, diags *diag.List) {
	var found diag.List
	c := checker{Guest: guest, diags: &found}
	c.check(nullsAsAbsent(config))
	c.checkNulls(config)
	for _, d := range certain(&found, config) {
		diags.Add(d.Rule, d.Location, "%s", d.Message)
	}
}

func (c checker) checkText(config *document.Node) {
	c.check(config)
	if c.GetsKeys {
		CheckKeysArrive(config, c.diags)
	}
}

func (c checker) check(config *document.Node) {
	if config.Has("network") {
		c.diags.Add(diag.CloudInitKey, config.At("network").KeyLocation(),
			"cloud-init ignores network in user data; give addresses under networks, or use networkData")
	}
	known := knownKeys
	if c.IsWindows {
		known = windowsKeys
	}
	c.checkKeys(config.Without("network"), known)
	if subscription := config.At("rh_subscription"); field(subscription, "activation_key").Present() && !subscription.Has("org") {
		c.diags.Add(diag.CloudInitKey, subscription.KeyLocation(), "an activation key registers nothing without its organisation; add org")
	}
	chpasswd := config.At("chpasswd")
	c.checkKeys(chpasswd, chpasswdKeys)
	if chpasswd.Present() && chpasswd.Kind != document.Mapping {
		c.diags.Add(diag.CloudInitType, chpasswd, "chpasswd is a mapping; write it as in {expire: false}")
	}
	c.checkUsers(config)
	for _, file := range itemsAt(config, "write_files") {
		c.checkFile(file, config)
	}
	modules := config
	for _, entry := range config.Children {
		if slices.Contains(listKeys, entry.Key) && entry.Kind != document.List && entry.Present() {
			c.diags.Add(diag.CloudInitType, entry, "%s is a list; put it in [brackets], or start each entry with a dash", entry.Key)
			modules = modules.Without(entry.Key)
		}
	}
	c.checkOutline(modulesOutline(), modules)
	for _, command := range slices.Concat(itemsAt(config, "runcmd"), itemsAt(config, "bootcmd")) {
		if command.Kind != document.String && command.Kind != document.List && command.Present() {
			c.diags.Add(diag.CloudInitType, command, "YAML reads this command as %s; quote the whole line", command.Kind)
		}
		for _, word := range command.Items() {
			if word.Kind == document.Mapping {
				c.diags.Add(diag.CloudInitType, word, "YAML reads this argument as a mapping; quote it")
			}
		}
	}
	config.Walk(c.checkValue)
}

// checkKeys reports whether cloud-init reads every key.
func (c checker) checkKeys(mapping *document.Node, known []string) bool {
	if mapping.Kind != document.Mapping {
		return true
	}
	areRead := true
	for _, entry := range mapping.Children {
		if slices.Contains(known, entry.Key) {
			continue
		}
		replacement := replacements[entry.Key]
		if underscored := strings.ReplaceAll(entry.Key, "-", "_"); slices.Contains(known, underscored) {
			replacement = underscored
		}
		if replacement != "" {
			c.diags.Add(diag.CloudInitDeprecated, entry.KeyLocation(),
				"%s is deprecated or ignored; write %s", entry.Key, replacement)
			continue
		}
		areRead = false
		c.diags.Add(diag.CloudInitKey, placeOfKey(entry), "cloud-init has no %s here and would ignore it; write %s", nameOfKey(entry),
			cmp.Or(diag.Nearest(entry.Key, known), "one from its module reference, or check the indentation"))
	}
	return areRead
}

func (c checker) checkValue(n *document.Node) {
	meant, isWord := document.BoolWord(n.Text)
	isSecret := slices.Contains(secretKeys, n.Key) || n.Key == "list" && n.Parent().Key == "chpasswd"
	// The keyboard layout "no" is Norway's.
	isBoolean := isWord && slices.Contains(booleanKeys, n.Key) && n.Parent().Key != "keyboard"
	switch {
	case n.Kind == document.String && isBoolean && (n.Quoted() || !c.verbatim):
		c.diags.Add(diag.CloudInitType, n, "this reaches cloud-init as text, not as a boolean; write %t without quotes", meant)
	case !c.verbatim && n.Kind == document.Binary:
		c.diags.Add(diag.CloudInitType, n, "!!binary would be lost on the way; remove the tag and set encoding: b64 or gz+b64")
	case !c.verbatim && (n.IsRewritten() && n.Key != "permissions" || isSecret && n.Kind > document.String && n.Kind < document.Mapping):
		c.diags.Add(diag.CloudInitType, n, "YAML reads this as %s, which would be rewritten on the way; quote it", n.Kind)
	}
	if isSecret && n.Present() && n.Text != "RANDOM" && n.Text != "*" && n.Text != "!" {
		c.diags.Add(diag.LiteralSecret, n,
			"this credential would be committed, and base64 is not encryption; use sshKeys, passwordSecret or cloudInitSecret")
	}
}

// checkNulls leaves out lists, whose entries merging never looks into.
func (c checker) checkNulls(mapping *document.Node) {
	for _, entry := range mapping.Children {
		switch entry.Kind {
		case document.Null:
			c.diags.Add(diag.NullEntry, placeOfKey(entry),
				"an empty or null entry removes an inherited one, and there is none; write {} or delete the line")
		case document.Mapping:
			c.checkNulls(entry)
		}
	}
}
