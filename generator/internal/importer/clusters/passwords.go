package clusters

import (
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec/secrets"
)

// withholdPasswords puts a name in place of each password in the cluster's configs, before anything is copied from them.
func (c *cluster) withholdPasswords() {
	if c.install != nil && c.importer.WithholdLogins != nil {
		c.importer.WithholdLogins(c.install.fields)
	}
	// Hosts that share a password share its name.
	seen := map[string][]string{}
	for _, config := range c.configs() {
		secrets.Withhold(config.fields, func(keys []string, password string) string {
			name := secrets.NameFor(keys)
			if !slices.Contains(seen[name], password) {
				seen[name] = append(seen[name], password)
			}
			if i := slices.Index(seen[name], password); i > 0 {
				name += strconv.Itoa(i + 1)
			}
			return secrets.Reference(name)
		})
	}
}

func (c *cluster) configs() []*source {
	return slices.DeleteFunc([]*source{c.install, c.agent}, func(s *source) bool { return s == nil })
}

// reportSecrets says what the file for `installer --secrets` must hold, and where the source has each value.
func (c *cluster) reportSecrets() {
	var names []string
	for _, config := range c.configs() {
		var entries []string
		for _, use := range secrets.Uses(config.fields) {
			place := strings.Join(use.Keys, ".")
			if use.InURL {
				place = "in " + place + ", without its % escapes"
			}
			if !slices.Contains(names, use.Name) {
				names, entries = append(names, use.Name), append(entries, use.Name+" ("+place+")")
			}
		}
		if entries != nil {
			c.diags.Add(diag.SecretLeftOut, config, "the spec leaves out what is secret here; to install from it, "+
				"give `virtwave installer --secrets` a YAML file outside git with %s", strings.Join(entries, ", "))
		}
	}
	if names != nil {
		c.Comments["baseDomain"] = strings.TrimSpace(c.Comments["baseDomain"] + "\n`virtwave installer --secrets FILE` needs: " + strings.Join(names, ", ") + ".")
	}
}
