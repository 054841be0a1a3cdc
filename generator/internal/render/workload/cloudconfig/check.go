// Package cloudconfig finds the mistakes in first-boot data that cloud-init would ignore or misread.
// Its messages never quote a value, since any may be a secret.
package cloudconfig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

type checker struct {
	diags *diag.List
	// verbatim is set for text that reaches cloud-init as written, whose YAML 1.1 reads a bare `no` as false.
	verbatim bool
}

// CheckMapping checks a cloud-config written in a spec, which virtwave will write out again.
func CheckMapping(config *document.Node, diags *diag.List) {
	c := checker{diags: diags}
	c.check(config)
	c.checkNulls(config)
}

func (c checker) check(config *document.Node) {
	if network := config.At("network"); network.Present() {
		c.diags.Add(diag.CloudInitKey, network.KeyLocation(), "cloud-init ignores network in user data; give addresses under networks, or use networkData")
	}
	c.checkKeys(config.Without("network"), knownKeys)
	c.checkKeys(config.At("chpasswd"), chpasswdKeys)
	if chpasswd := config.At("chpasswd"); chpasswd.Kind > document.Null && chpasswd.Kind != document.Mapping {
		c.diags.Add(diag.CloudInitType, chpasswd, "chpasswd is a mapping; write it as in {expire: false}")
	}
	for _, user := range append(slices.Clone(items(config.At("users"))), config.At("user")) {
		c.checkKeys(user, userKeys)
	}
	for _, file := range items(config.At("write_files")) {
		c.checkKeys(file, writeFileKeys)
		if !file.At("path").Present() {
			c.diags.Add(diag.CloudInitType, file, "this entry names no file; write {path: ..., content: ...}")
		}
		if permissions := file.At("permissions"); permissions.Kind == document.Int && !c.verbatim {
			c.diags.Add(diag.CloudInitType, permissions, "a number loses its leading zero on the way; quote it, as in \"0644\"")
		}
	}
	for _, entry := range config.Children {
		if slices.Contains(listKeys, entry.Key) && entry.Kind != document.List && entry.Kind != document.Null {
			c.diags.Add(diag.CloudInitType, entry, "%s is a list; put it in [brackets], or start each entry with a dash", entry.Key)
		}
	}
	for _, command := range slices.Concat(items(config.At("runcmd")), items(config.At("bootcmd"))) {
		if command.Kind != document.String && command.Kind != document.List && command.Kind != document.Null {
			c.diags.Add(diag.CloudInitType, command, "YAML reads this command as %s; quote the whole line", command.Kind)
		}
	}
	config.Walk(c.checkValue)
	c.checkPasswords(config)
}

func items(n *document.Node) []*document.Node {
	if n.Kind != document.List {
		return nil
	}
	return n.Children
}

func (c checker) checkKeys(mapping *document.Node, known []string) {
	if mapping.Kind != document.Mapping {
		return
	}
	for _, entry := range mapping.Children {
		if slices.Contains(known, entry.Key) {
			continue
		}
		replacement := replacements[entry.Key]
		if underscored := strings.ReplaceAll(entry.Key, "-", "_"); slices.Contains(known, underscored) {
			replacement = underscored
		}
		if replacement != "" {
			c.diags.Add(diag.CloudInitDeprecated, entry.KeyLocation(), "%s is deprecated or ignored; write %s", entry.Key, replacement)
			continue
		}
		c.diags.Add(diag.CloudInitKey, entry.KeyLocation(), "cloud-init has no key %q here and would ignore it; write %s", entry.Key,
			cmp.Or(diag.Nearest(entry.Key, known), "one from its module reference, or check the indentation"))
	}
}

func (c checker) checkValue(n *document.Node) {
	meant, isWord := document.BoolWord(n.Text)
	isSecret := slices.Contains(secretKeys, n.Key) || n.Key == "list" && n.Parent().Key == "chpasswd"
	switch {
	case n.Kind == document.String && isWord && slices.Contains(booleanKeys, n.Key) && (n.Quoted() || !c.verbatim):
		c.diags.Add(diag.CloudInitType, n, "this reaches cloud-init as text, not as a boolean; write %t without quotes", meant)
	case !c.verbatim && n.Kind == document.Binary:
		c.diags.Add(diag.CloudInitType, n, "!!binary would be lost on the way; remove the tag and set encoding: b64 or gz+b64")
	case !c.verbatim && (n.Kind == document.Timestamp || isRespelt(n) && n.Key != "permissions" || isSecret && n.Kind > document.String && n.Kind < document.Mapping):
		c.diags.Add(diag.CloudInitType, n, "YAML reads this as %s, which would be rewritten on the way; quote it", n.Kind)
	}
	if isSecret && n.Kind != document.Null && n.Text != "RANDOM" && n.Text != "*" && n.Text != "!" {
		c.diags.Add(diag.LiteralSecret, n, "this credential would be committed, and base64 is not encryption; use sshKeys, passwordSecret or cloudInitSecret")
	}
}

// isRespelt reports a number that would come out in other digits, as 0755 and 3.10 do.
func isRespelt(n *document.Node) bool {
	return (n.Kind == document.Int || n.Kind == document.Float) && fmt.Sprint(n.Plain()) != n.Text
}

// checkNulls leaves out lists, whose entries merging never looks into.
func (c checker) checkNulls(mapping *document.Node) {
	for _, entry := range mapping.Children {
		switch entry.Kind {
		case document.Null:
			c.diags.Add(diag.NullEntry, entry, "an empty or null entry removes an inherited one, and there is none; write {} or delete the line")
		case document.Mapping:
			c.checkNulls(entry)
		}
	}
}

func (c checker) checkPasswords(config *document.Node) {
	if password := config.At("password"); password.Present() {
		CheckDefaultUser(config, "password", c.diags)
		if config.At("chpasswd", "users").Present() || config.At("chpasswd", "list").Present() {
			c.diags.Add(diag.CloudInitUser, password, "password is ignored once chpasswd lists users; move it there")
		}
	}
	for _, user := range items(config.At("chpasswd", "users")) {
		if password := user.At("password"); password.Present() && !user.At("type").Present() && !strings.HasPrefix(password.Text, "$") {
			c.diags.Add(diag.CloudInitUser, password, "cloud-init takes this for a hash, so no one could log in; add type: text")
		}
	}
}

// CheckDefaultUser reports a list of users that drops the default user, whom the named field is for.
func CheckDefaultUser(config *document.Node, field string, diags *diag.List) {
	users := config.At("users")
	isDefault := func(user *document.Node) bool { return user.Text == "default" || user.At("name").Text == "default" }
	if users.Kind == document.List && !config.At("user").Present() && !slices.ContainsFunc(users.Children, isDefault) {
		diags.Add(diag.CloudInitUser, users, "this list drops the image's default user, whom %s is for; add the entry default", field)
	}
}
