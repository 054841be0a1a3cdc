package firstboot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/vincent-petithory/dataurl"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/outline"
)

func isIgnition(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && bytes.Contains(bytes.ToLower(text), []byte("ignition"))
}

// CheckDisk reports user data that the guest would not look for on its kind of disk. It is cheap enough for each VM of a fleet.
func (t Text) CheckDisk(diags *diag.List) {
	if !t.HasConfigDrive && isIgnition(t.Content) && !startsWithMask(masked(t.Content)) {
		diags.Add(diag.DependsOnRelease, t.At, "Ignition before 2.24 reads only a config drive, and would boot without this; "+
			"write cloudInitDisk: {type: configDrive}")
	}
}

func (t Text) checkIgnition(diags *diag.List) {
	if syntax, isBroken := errors.AsType[*json.SyntaxError](json.Unmarshal(t.Content, new(any))); isBroken {
		offset := max(syntax.Offset-1, 0)
		if startsWithMask(t.Content[offset:]) {
			return
		}
		line := 1 + bytes.Count(t.Content[:offset], []byte("\n"))
		t.report(diag.Diagnostic{Location: diag.Location{Line: line, Column: 1}, Rule: diag.InvalidIgnition,
			Message: "Ignition stops the boot on what is not JSON; check the commas, quotes and brackets up to here"}, diags)
		return
	}
	t.checkYAML(diag.InvalidIgnition, diags, checker.checkIgnition)
}

var (
	ignitionVersion = lazy.Regexp(`^[23]\.\d+\.0(-experimental)?$`)
	sourceURL       = lazy.Regexp(`^(https?|tftp|s3|arn|gs):`)
	unitName        = lazy.Regexp(`\.(service|socket|device|mount|automount|swap|target|path|timer|snapshot|slice|scope)$`)
)

func (c checker) checkIgnition(config *document.Node) {
	config.Walk(c.checkIgnitionSecret)
	version := config.At("ignition", "version")
	if !ignitionVersion().MatchString(version.Text) {
		c.diags.Add(diag.InvalidIgnition, version,
			`Ignition stops the boot without a version that it knows; write "ignition": {"version": "3.2.0"}`)
		return
	}
	// Flatcar still reads version 2, which has other fields.
	if version.Text[0] == '2' || !c.checkIgnitionOutline(config) {
		return
	}
	for _, user := range config.At("passwd", "users").Items() {
		if user.At("name").Text == "" {
			c.diags.Add(diag.InvalidIgnition, user, `this user has no name; add "name": "core"`)
		}
		if hash := user.At("passwordHash"); !isHash(hash.Text) {
			c.diags.Add(diag.CloudInitUser, hash,
				"passwordHash takes a hash, so no one could log in with this; write what `openssl passwd -6` prints")
		}
		c.checkPublicKeys(user.At("sshAuthorizedKeys"))
	}
	storage := config.At("storage")
	for _, entry := range slices.Concat(itemsAt(storage, "files"), itemsAt(storage, "directories"), itemsAt(storage, "links")) {
		c.checkIgnitionFile(entry)
	}
	for _, unit := range config.At("systemd", "units").Items() {
		if name := unit.At("name"); !unitName().MatchString(name.Text) {
			c.diags.Add(diag.InvalidIgnition, name, "a unit's name ends in its type; add .service, .timer or the like")
		}
	}
}

// checkIgnitionOutline reports whether it found nothing.
func (c checker) checkIgnitionOutline(config *document.Node) bool {
	isSound := true
	for _, problem := range ignitionOutline().Check(config.Plain()) {
		at := config.At(problem.Keys...)
		switch isSound = false; {
		case problem.Fault != outline.UnknownField:
			c.diags.Add(diag.InvalidIgnition, at, "%s", problem.Message)
		case at.Key == "inline" || at.Key == "local":
			c.diags.Add(diag.CloudInitKey, at.KeyLocation(),
				"%s is Butane's, and Ignition would ignore it; write source, with a data: URL", at.Key)
		case !strings.EqualFold(at.Key, problem.Nearest): // Ignition reads keys in any case.
			c.diags.Add(diag.CloudInitKey, placeOfKey(at), "Ignition has no %s here and would ignore it; write %s", nameOfKey(at),
				cmp.Or(problem.Nearest, "it at the right level, or remove it"))
		}
	}
	return isSound
}

func (c checker) checkIgnitionFile(file *document.Node) {
	if path := file.At("path"); !strings.HasPrefix(path.Text, "/") {
		c.diags.Add(diag.InvalidIgnition, path, "Ignition needs an absolute path; start it with /")
	}
	for _, content := range slices.Concat(itemsAt(file, "append"), []*document.Node{file.At("contents")}) {
		c.checkIgnitionSource(content.At("source"))
	}
	if mode := file.At("mode"); decimalMode().MatchString(mode.Text) {
		c.diags.Add(diag.InvalidIgnition, mode,
			"JSON's numbers are decimal, so this is another mode; write 420 for 0644, 384 for 0600 or 493 for 0755")
	}
}

func (c checker) checkIgnitionSource(source *document.Node) {
	if strings.HasPrefix(source.Text, "data:") {
		if _, err := dataurl.DecodeString(source.Text); err != nil {
			c.diags.Add(diag.InvalidIgnition, source,
				"Ignition cannot decode this data: URL; write a space as %%20 and so on, or data:;base64, and then padded base64")
		}
	} else if source.Text != "" && !sourceURL().MatchString(source.Text) {
		c.diags.Add(diag.InvalidIgnition, source, "source takes a URL; for text, write data:, and then the text with percent escapes")
	}
}

func (c checker) checkIgnitionSecret(n *document.Node) {
	isHash := strings.EqualFold(n.Key, "passwordHash") && !isNoPassword(n.Text)
	isDiskKey := n.Key == "keyFile" && strings.HasPrefix(n.At("source").Text, "data:") && !hasPlaceholder(n.At("source").Text)
	isToken := n.Key == "value" && strings.EqualFold(n.Parent().At("name").Text, "Authorization")
	if isHash || isDiskKey || isToken {
		c.diags.Add(diag.LiteralSecret, n, "this credential would be committed, and base64 is not encryption; "+
			"keep the config in a Secret and name it in cloudInitSecret")
	}
}
