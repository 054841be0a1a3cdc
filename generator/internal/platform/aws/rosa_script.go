package aws

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/shell"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// rosaScript returns the shell script that creates or updates the pools of a ROSA cluster.
func rosaScript(c *spec.Cluster) []byte {
	var body strings.Builder
	cluster := flag("cluster", c.Metadata.Name)
	for _, p := range allROSAPools(c) {
		changeable := p.changeableFlags(isHosted(c))
		// An empty list clears what an earlier run set, and is only noise on a new pool.
		initial := slices.DeleteFunc(slices.Clone(changeable), func(word string) bool { return strings.HasSuffix(word, "=''") })
		if p.Autoscale == nil {
			changeable = append(changeable, flag("enable-autoscaling", false))
		}
		fmt.Fprintf(&body, "\nif rosa describe machinepool %s %s >/dev/null 2>&1; then\n", cluster, flag("machinepool", p.name))
		fmt.Fprintf(&body, "  rosa edit machinepool %s %s%s\nelse\n", shell.Word(p.name), cluster, continued(changeable))
		fmt.Fprintf(&body, "  rosa create machinepool %s %s%s\nfi\n", cluster, flag("name", p.name), continued(append(p.fixedFlags(), initial...)))
	}
	header := "#!/bin/sh\n# Creates the machine pools that are missing, and updates the size, labels and taints of the rest. It deletes none.\n"
	if strings.ContainsAny(strings.ReplaceAll(body.String(), "\\\n", ""), "$`\\‘’“”") {
		header += "# What is in single quotes is meant as text.\n# shellcheck disable=SC1003,SC1112,SC2016\n"
	}
	return []byte(header + "set -eu\n" + body.String())
}

// fixedFlags are the settings that ROSA cannot change once the pool exists.
func (p rosaPool) fixedFlags() []string {
	flags := []string{flag("instance-type", p.InstanceType)}
	if p.subnet != "" {
		flags = append(flags, flag("subnet", p.subnet))
	} else if p.zone != "" {
		flags = append(flags, flag("availability-zone", p.zone))
	}
	if !p.Disk.Size.IsZero() {
		flags = append(flags, flag("disk-size", fmt.Sprint(p.Disk.GiB(), "GiB")))
	}
	if p.IsSpot() {
		flags = append(flags, "--use-spot-instances")
		if p.Spot.MaxPrice != "" {
			flags = append(flags, flag("spot-max-price", p.Spot.MaxPrice))
		}
	}
	if len(p.SecurityGroups) > 0 {
		flags = append(flags, flag("additional-security-group-ids", strings.Join(p.SecurityGroups, ",")))
	}
	if len(p.Tags) > 0 {
		// rosa splits at a space if there is one, which leaves colons free for keys and values.
		flags = append(flags, flag("tags", pairs(p.Tags, " ")))
	}
	return flags
}

func (p rosaPool) changeableFlags(hosted bool) []string {
	flags := []string{flag("replicas", p.most)}
	if p.Autoscale != nil {
		flags = []string{"--enable-autoscaling", flag("min-replicas", p.fewest), flag("max-replicas", p.most)}
	}
	if hosted {
		flags = append(flags, flag("autorepair", p.autoRepair()))
	}
	var taints []string
	for _, taint := range p.NodeTaints {
		// rosa wants the = even without a value.
		taints = append(taints, taint.Key+"="+taint.Value+":"+string(taint.Effect))
	}
	return append(flags, flag("labels", pairs(p.NodeLabels, "=")), flag("taints", strings.Join(taints, ",")))
}

func pairs(entries map[string]string, between string) string {
	var joined []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		joined = append(joined, key+between+entries[key])
	}
	return strings.Join(joined, ",")
}

func flag(name string, value any) string { return "--" + name + "=" + shell.Word(fmt.Sprint(value)) }

func continued(words []string) string {
	const lineBreak = " \\\n    "
	return lineBreak + strings.Join(words, lineBreak)
}
