package source

import (
	"bytes"
	"maps"
	"os"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// rewinder takes old specs that do not load back through their history. Nothing can have been rendered from such text,
// so the last version that does load is what the cluster has.
type rewinder struct {
	*checkout
	files map[string]*versions
}

// versions are those of one file, newest first.
type versions struct {
	all [][]byte
	// isWhole is set if the last is the one that added the file.
	isWhole bool
	// tried is the index of the one in place.
	tried int
	// outcome is what to tell the user. It is final once isSettled is set.
	outcome   string
	isSettled bool
}

// aboutOtherFiles are the rules whose findings an earlier version of the same file would not explain.
var aboutOtherFiles = []*diag.Rule{diag.UnreadableFile, diag.OutsideRepo, diag.SpecReference, diag.LimitExceeded}

// rewind steps each file with a mistake back by one version, and reports whether the specs must be loaded again.
func (r rewinder) rewind(old *specs) (isChanged bool) {
	found := old.diags.Sorted()
	for _, s := range old.loaded {
		found = append(found, s.Head().Diags.Sorted()...)
	}
	isStepped := map[string]bool{}
	for _, d := range found {
		name, isInside := relativeTo(r.dir, d.File)
		if d.Rule.Severity != diag.Error || slices.Contains(aboutOtherFiles, d.Rule) || !isInside || isStepped[name] {
			continue
		}
		if content, err := os.ReadFile(d.File); err == nil && (r.files[name] != nil || mayBeSpec(content)) {
			isStepped[name], isChanged = true, r.step(name, d.File) || isChanged
		}
	}
	return isChanged && r.err == nil
}

func (r rewinder) step(name, copied string) (isChanged bool) {
	v := r.files[name]
	if v == nil {
		v = &versions{}
		var err error
		v.all, v.isWhole, err = r.Versions(name, document.MaxFileBytes+1)
		r.files[name] = v
		r.fail(err)
	}
	if v.isSettled || len(v.all) == 0 {
		return false
	}
	v.tried, v.outcome = v.tried+1, "the old spec has errors, so its last version without them stands in for it"
	if v.tried == len(v.all) {
		// No version loads, so the newest that is YAML is compared as far as it can be built.
		v.isSettled, v.tried, v.outcome = true, slices.IndexFunc(v.all, isYAML), ""
	}
	switch {
	case v.tried < 0 && v.isWhole:
		v.outcome = "the old spec has never been valid YAML, so everything in it counts as new"
		r.fail(os.Remove(copied))
		return true
	case v.isSettled && v.tried > 0:
		v.outcome = "the old spec is not valid YAML, so its last version that was stands in for it"
	}
	r.fail(os.WriteFile(copied, v.all[max(v.tried, 0)], 0o600))
	return true
}

func (r rewinder) report(diags *diag.List) {
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		if outcome := r.files[name].outcome; outcome != "" {
			diags.Add(diag.DoubtfulBase, diag.Location{File: r.ref + ":" + name}, "%s", outcome)
		}
	}
}

func isYAML(content []byte) bool {
	var diags diag.List
	text, err := document.ReadText(bytes.NewReader(content))
	document.Parse(text, &document.Origin{}, &diags)
	return err == nil && !diags.HasErrors()
}
