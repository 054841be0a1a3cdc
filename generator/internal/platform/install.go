package platform

import (
	"io/fs"
	"reflect"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/outline"
)

// Install is a platform's part of what openshift-install reads. Start one with Sections.
type Install struct {
	// Platform is install-config's mapping of that name. ControlPlane and Compute are those of its pools, or nil.
	Platform, ControlPlane, Compute any
	// CredentialsMode is install-config's, where the platform's settings rule out the installer's own choice.
	CredentialsMode string
	// Verify, if set, checks a patched install-config further.
	Verify func(Patched)
	// Documents are the platform's other configs.
	Documents []Document
}

// Sections returns the Install that has these platform mappings. A pool's is left out if it is zero.
func Sections(cluster, controlPlane, compute any) Install {
	return Install{Platform: cluster, ControlPlane: nilIfZero(controlPlane), Compute: nilIfZero(compute)}
}

func nilIfZero(value any) any {
	if reflect.ValueOf(value).IsZero() {
		return nil
	}
	return value
}

// Document is a config beside install-config.yaml.
type Document struct {
	// Kind is what a patch's target calls it.
	Kind, File string
	Value      any
	// Fields outlines it.
	Fields func() *outline.Outline
	// Verify checks it if a patch changed it.
	Verify func(Patched)
}

// Patched is a config that a patch changed. Findings are reported at that patch.
type Patched interface {
	// Decode reports wrong types and, unless the target is partial, unknown fields. It returns false if it could not read.
	Decode(target any, isPartial bool) bool
	// Report takes a message that goes on from the file's name.
	Report(rule *diag.Rule, format string, args ...any)
}

// File is one file of the installer's folder.
type File struct {
	// Path is relative to the folder, with slashes.
	Path    string
	Content []byte
	Mode    fs.FileMode
}

// The modes of files.
const (
	Public     fs.FileMode = 0o644
	Private    fs.FileMode = 0o600
	Executable fs.FileMode = 0o755
)

// TerraformFile is where a platform's Terraform goes.
const TerraformFile = "terraform/main.tf"
