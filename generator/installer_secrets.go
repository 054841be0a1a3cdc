package generator

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/installer"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func readPullSecret(c *spec.Cluster, dir, name string, stdin io.Reader, diags *diag.List) string {
	if name == "" {
		config := filepath.Join(dir, installer.ConfigFile)
		return installer.DefaultPullSecret(c, readRegularFile(config), diag.Location{File: config}, diags)
	}
	text, at, ok := readSecretFile(name, "--pull-secret", "the pull secret", stdin, diags)
	if !ok {
		return ""
	}
	return installer.ParsePullSecret(text, at, diags)
}

// readSecrets takes the Cluster's bundle, or none if it could not be rendered.
func readSecrets(c *spec.Cluster, bundles []*bundle.Bundle, name string, stdin io.Reader, diags *diag.List) (values map[string]string) {
	var at diag.Locator = c
	if name != "" {
		text, file, ok := readSecretFile(name, "--secrets", "the secrets", stdin, diags)
		if !ok {
			return nil
		}
		if values, at = installer.ParseSecrets(text, file, diags), file; values == nil {
			return nil
		}
	}
	for _, b := range bundles {
		installer.CheckSecrets(b.Documents, values, at, diags)
	}
	return values
}

// readSecretFile calls a file that cannot be opened by its flag: the name may be the secret itself, given in its place.
func readSecretFile(name, flag, what string, input io.Reader, diags *diag.List) (text []byte, at diag.Location, ok bool) {
	at.File = flag
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			diags.Add(diag.UnreadableFile, at, "%s; name the file that holds %s", errors.Unwrap(err), what)
			return nil, at, false
		}
		defer func() { _ = file.Close() }()
		at.File, input = name, file
	}
	text, err := document.ReadText(input)
	if failure, isPaths := errors.AsType[*fs.PathError](err); isPaths {
		diags.Add(diag.UnreadableFile, at, "%s; name the file that holds %s", failure.Err, what)
	} else if err != nil {
		diags.Add(document.RuleFor(err), at, "%s", err)
	}
	return text, at, err == nil
}

// readRegularFile returns nil for anything else, and for a file that cannot be read. The folder's writer reports both.
func readRegularFile(name string) (text []byte) {
	if info, err := os.Lstat(name); err == nil && info.Mode().IsRegular() {
		text, _ = os.ReadFile(name)
	}
	return text
}
