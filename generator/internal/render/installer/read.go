package installer

import (
	"fmt"
	"slices"
	"strconv"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// maxProblems is more than typos account for: past it, the whole patch is at the wrong level.
const maxProblems = 50

// readConfigs gives the Checker the configs, and returns those that patches changed.
func (c *checker) readConfigs(b *bundle.Bundle) (changed []patched) {
	var install platform.Install
	if c.Installs() {
		install = c.on.Install()
	}
	if join := c.on.Join(); join != nil {
		install.Documents = append(install.Documents, join.Document())
	}
	c.Documents = map[string]platform.Setting{}
	for _, config := range b.Documents {
		p := patched{cluster: c.Cluster, Document: config, read: config.Value, verify: c.verifyOverlay}
		if config.Kind == kindInstallConfig {
			platformFields := platforms.DefinitionOf(c.Cluster).InstallFields
			c.ReadConfig(c.read(b, config, newInstallConfig(c.Cluster, install), installFields, platformFields))
			p.read, p.verify = c.Config.Value(), install.Verify
		}
		for _, own := range install.Documents {
			if own.Kind == config.Kind {
				c.Documents[own.Kind] = c.read(b, config, own.Value, own.Fields)
				p.read, p.verify = c.Documents[own.Kind].Value(), own.Verify
			}
		}
		if config.PatchedBy != nil {
			changed = append(changed, p)
		}
	}
	return changed
}

// read returns a config as the installer would understand it, and reports where a patch departs from its outlines.
// A value that cannot be read gives way to the one that was built, so that no other rule trips over it.
func (c *checker) read(b *bundle.Bundle, config *bundle.Document, built any, outlines ...func() *outline.Outline) platform.Setting {
	value, _ := yamlout.Plain(config.Value) // Secret reports what cannot be written.
	if config.PatchedBy == nil {
		return platform.NewSetting(value, nil)
	}
	built, _ = yamlout.Plain(built)
	top, before := platform.NewSetting(value, patchesOf(b, config)), platform.NewSetting(built, nil)
	for _, fields := range outlines {
		if fields == nil {
			continue
		}
		problems := c.unforgiven(top, fields())
		for _, problem := range problems[:min(len(problems), maxProblems)] {
			c.report(problem, top.At(problem.Keys...), config)
		}
		for _, problem := range problems {
			keys := problem.Keys
			if c.mends(problem, config) {
				rename(top, problem)
			} else if problem.Fault != outline.UnknownField {
				top.At(keys...).MarkMisread()
			}
			// The other items of a list mean little without the one that cannot be read.
			if holder := keys[:len(keys)-1]; problem.Fault == outline.WrongType && top.At(holder...).Items() != nil {
				keys = holder
			}
			set(top, keys, before.At(keys...).Value())
		}
	}
	c.checkPasswords(top)
	return top
}

func patchesOf(b *bundle.Bundle, config *bundle.Document) (bodies []*document.Node) {
	for _, patch := range b.Patches {
		if written, ok := patch.Origin.(*document.Node); ok && patch.Matches(config.Kind, b.Name) {
			bodies = append(bodies, written.At("patch"))
		}
	}
	return bodies
}

func (c *checker) report(problem outline.Problem, at platform.Setting, config *bundle.Document) {
	switch {
	case problem.Fault == outline.WrongType:
		c.Diags.Reject(diag.InvalidObject, at, "in %s, %s", config.File, problem.Message)
	case problem.Fault == outline.UnknownChoice:
		c.Diags.Reject(diag.InstallerRefuses, at, "in %s, %s", config.File, problem.Message)
	case c.mends(problem, config):
		c.Diags.Add(diag.MisspeltInstallField, at.KeyLocation(), "the install needs this, but %s", problem.Message)
	case config.Kind == kindInstallConfig || config.Kind == kindNodesConfig:
		c.Diags.Add(diag.UnknownInstallField, at.KeyLocation(), "the installer would ignore this, as %s", problem.Message)
	default:
		c.Diags.Add(diag.UnknownInObject, at.KeyLocation(), "in %s, %s", config.File, problem.Message)
	}
}

func (c *checker) mends(problem outline.Problem, config *bundle.Document) bool {
	return c.mendsTypos && config.Kind == kindInstallConfig && problem.Fault == outline.UnknownField && problem.Nearest != ""
}

// unforgiven rewrites what the installer's decoder lets pass, which is a key in another case and a number or boolean
// in place of text, and returns the other problems.
func (c *checker) unforgiven(top platform.Setting, fields *outline.Outline) []outline.Problem {
	fields.Respell(top.Value())
	problems := fields.Check(top.Value())
	for _, problem := range problems {
		switch value := top.At(problem.Keys...).Value().(type) {
		case bool, int64, float64:
			if problem.Fault == outline.WrongType {
				set(top, problem.Keys, fmt.Sprint(value))
			}
		}
	}
	remains := map[string]bool{}
	for _, problem := range fields.Check(top.Value()) {
		remains[problem.Field] = true
	}
	for _, problem := range problems {
		if written := top.At(problem.Keys...).Or(nil); !remains[problem.Field] && written != nil && written.IsRewritten() {
			c.Diags.Reject(diag.UnquotedString, written, "YAML reads this as %s, which would be written in other digits; quote it", written.Kind)
		}
	}
	return slices.DeleteFunc(problems, func(problem outline.Problem) bool { return !remains[problem.Field] })
}

// rename moves an unknown field to the nearest known one, if that is free.
func rename(top platform.Setting, problem outline.Problem) {
	last := len(problem.Keys) - 1
	holder, isMapping := top.At(problem.Keys[:last]...).Value().(map[string]any)
	if _, isTaken := holder[problem.Nearest]; !isTaken && isMapping {
		holder[problem.Nearest] = holder[problem.Keys[last]]
		delete(holder, problem.Keys[last])
	}
}

func set(top platform.Setting, keys []string, value any) {
	last := len(keys) - 1
	switch holder := top.At(keys[:last]...).Value().(type) {
	case map[string]any:
		if holder[keys[last]] = value; value == nil {
			delete(holder, keys[last])
		}
	case []any:
		if index, _ := strconv.Atoi(keys[last]); index < len(holder) {
			holder[index] = value
		}
	}
}
