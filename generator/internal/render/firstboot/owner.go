package firstboot

import (
	"path"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// defaultUsers are those that cloud-init makes in the distributions' images, which do not hold them yet.
var defaultUsers = strings.Fields(`almalinux centos cloud-user debian fedora rocky ubuntu`)

// checkOwner is for a file that is written before users, groups and packages are set up, as all are without defer.
func (c checker) checkOwner(file, config *document.Node) {
	if isDeferred, _ := document.BoolWord(file.At("defer").Text); isDeferred || c.IsWindows {
		return
	}
	for owner := range strings.SplitSeq(file.At("owner").Text, ":") {
		if owner != "" && c.isMadeLater(owner, config) && !isMadeAtBoot(owner, config) {
			c.diags.Add(diag.CloudInitUser, file.At("owner"),
				"files are written before this user or group is made, so this one and the rest fail; add defer: true")
			return
		}
	}
}

// systemAccounts come with the images, even where a cloud-config lists them or their package.
var systemAccounts = strings.Fields(`adm chrony daemon disk mail root sssd staff sudo systemd-journal tcpdump users video wheel www-data`)

func (c checker) isMadeLater(name string, config *document.Node) bool {
	isNamed := func(n *document.Node) bool { return n.Text == name || n.At("name").Text == name }
	isListed := isNamed(config.At("user")) || slices.ContainsFunc(itemsAt(config, "users"), isNamed) ||
		slices.Contains(groupsIn(config.At("groups")), name)
	isBrought := slices.Contains(defaultUsers, name) || slices.ContainsFunc(itemsAt(config, "packages"), isNamed)
	return !slices.Contains(systemAccounts, name) && (isListed || isBrought && !c.MayHaveBooted)
}

// isMadeAtBoot reports whether bootcmd, which runs before any other module, makes the user or group.
func isMadeAtBoot(name string, config *document.Node) bool {
	var words []string
	config.At("bootcmd").Walk(func(n *document.Node) {
		words = append(words, strings.FieldsFunc(n.Text, func(r rune) bool { return strings.ContainsRune(" \t\n;&|\"'", r) })...)
	})
	makers := []string{"useradd", "adduser", "groupadd", "addgroup"}
	return slices.Contains(words, name) && slices.ContainsFunc(words, func(word string) bool { return slices.Contains(makers, path.Base(word)) })
}

// groupsIn reads groups in any of its forms: names between commas, a mapping from names to members, or a list of those.
func groupsIn(groups *document.Node) (names []string) {
	names = strings.Fields(strings.ReplaceAll(groups.Text, ",", " "))
	for _, entry := range groups.Children {
		if groups.Kind == document.Mapping {
			names = append(names, entry.Key)
		} else {
			names = append(names, groupsIn(entry)...)
		}
	}
	return names
}

// checkOwnGroup is for a user whose name cloud-init has already given to a group, where useradd would make that itself.
func (c checker) checkOwnGroup(user, config *document.Node) {
	name, groups := user.At("name"), groupsIn(config.At("groups"))
	if makes, isWord := document.BoolWord(field(user, "create_groups").Text); makes || !isWord {
		groups = append(groups, groupsIn(user.At("groups"))...)
	}
	hasNone, _ := document.BoolWord(field(user, "no_user_group").Text)
	if slices.Contains(groups, name.Text) && !hasNone && !field(user, "primary_group").Present() &&
		name.Text != "root" && !isMadeAtBoot(name.Text, config) {
		c.diags.Add(diag.CloudInitUser, name,
			"a group of this name is made first, and useradd then refuses the user; name that group in primary_group")
	}
}
