// Package ec2 answers questions about Amazon's instance types and zones, offline.
package ec2

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"virtwave.dev/virtwave/generator/internal/lazy"
)

//go:embed instances.txt
var table string

// Instance is the size of an instance type.
type Instance struct {
	VCPUs int64
	// Memory is in bytes.
	Memory int64
}

type family struct {
	gpuVendor string
	// sizes stays unparsed until someone asks for the family.
	sizes string
}

var families = sync.OnceValue(func() map[string]family {
	byName := map[string]family{}
	for line := range strings.Lines(table) {
		if fields := strings.SplitN(line, " ", 3); fields[0] != "#" {
			byName[fields[0]] = family{gpuVendor: fields[1], sizes: fields[2]}
		}
	}
	return byName
})

// Lookup returns a type's size. A type that it does not know may simply be newer than the table.
func Lookup(instanceType string) (Instance, bool) {
	name, size, _ := strings.Cut(instanceType, ".")
	for entry := range strings.FieldsSeq(families()[name].sizes) {
		if figures := strings.Split(entry, ":"); figures[0] == size {
			cpus, _ := strconv.ParseInt(figures[1], 10, 64)
			mebibytes, _ := strconv.ParseInt(figures[2], 10, 64)
			return Instance{VCPUs: cpus, Memory: mebibytes << 20}, true
		}
	}
	return Instance{}, false
}

// Types lists every known type, by family and then from small to large.
func Types() []string {
	var types []string
	for _, name := range slices.Sorted(maps.Keys(families())) {
		for entry := range strings.FieldsSeq(families()[name].sizes) {
			size, _, _ := strings.Cut(entry, ":")
			types = append(types, name+"."+size)
		}
	}
	return types
}

var graviton = lazy.Regexp(`^(a1\.|[a-z]+[0-9]+g)`)

// Architecture returns arm64 or amd64. It goes by the name, so it holds for unknown types too.
func Architecture(instanceType string) string {
	if graviton().MatchString(instanceType) {
		return "arm64"
	}
	return "amd64"
}

// IsMetal reports whether the type is a whole server. It goes by the name.
func IsMetal(instanceType string) bool { return strings.Contains(instanceType, ".metal") }

// HasNVIDIA reports whether the type's family has NVIDIA GPUs, and whether that family is known at all.
func HasNVIDIA(instanceType string) (has, known bool) {
	name, _, _ := strings.Cut(instanceType, ".")
	found, known := families()[name]
	return found.gpuVendor == "nvidia", known
}

// InRegion reports whether the name is that of one of the region's zones: us-east-1a, or a local zone such as us-east-1-bos-1a.
func InRegion(zone, region string) bool {
	rest, ok := strings.CutPrefix(zone, region)
	const letters = "abcdefghijklmnopqrstuvwxyz"
	isLocal := len(rest) > 2 && rest[0] == '-' && !strings.HasSuffix(rest, "-") && strings.Trim(rest, letters+"-0123456789") == ""
	return ok && (isLocal || len(rest) == 1 && strings.Contains(letters, rest))
}

// IsEdgeZone reports whether a zone of the region is a local or Wavelength one.
func IsEdgeZone(zone, region string) bool {
	return InRegion(zone, region) && len(zone) > len(region)+1
}

// IsEBSClass reports whether a storage class is one of those that OpenShift creates for EBS.
func IsEBSClass(class string) bool {
	return slices.Contains([]string{"gp2", "gp3", "gp2-csi", "gp3-csi"}, class)
}
