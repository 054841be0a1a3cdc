package azure

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
)

// size is what the name of a VM size says, in lower case. Standard_NC4as_T4_v3 is of the family nc, with the number 4,
// the features a and s, the accelerator t4 and the version 3. It is zero for a name of another form.
type size struct {
	family, features, accelerator string
	// usable is the number after a dash, in a size that has only some of its vCPUs turned on.
	number, usable, version int64
}

var sizeForm = lazy.Regexp(`^standard_([a-z]+)(\d+)(?:-(\d+))?([a-z]*)(?:_(\w+?))??(?:_?v(\d+))?(?:_promo)?$`)

func parseSize(text string) size {
	match := sizeForm().FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return size{}
	}
	number := func(digits string) int64 {
		value, _ := strconv.ParseInt(digits, 10, 32)
		return value
	}
	return size{
		family: match[1], features: match[4], accelerator: match[5],
		number: number(match[2]), usable: number(match[3]), version: cmp.Or(number(match[6]), 1),
	}
}

func (s size) isKnown() bool { return s.family != "" }

func (s size) has(feature string) bool { return strings.Contains(s.features, feature) }

// isGeneral is true of the D and E sizes from version 3, whose number counts their vCPUs.
func (s size) isGeneral() bool { return (s.family == "d" || s.family == "e") && s.version >= 3 }

// takesPremium goes by the s, which the older sizes have in their family.
func (s size) takesPremium() bool {
	return !s.isKnown() || s.has("s") || s.family == "ds" || s.family == "gs"
}

// isAccelerated is true only where that is certain: Azure refuses a machine that asks for it in vain.
func (s size) isAccelerated() bool {
	return (s.isGeneral() || s.family == "f" && s.version == 2) && cmp.Or(s.usable, s.number) >= 4
}

// hasNVIDIA leaves out the N sizes that have AMD's GPUs or an FPGA.
func (s size) hasNVIDIA() bool {
	isAMD := s.family == "ng" || s.family == "nv" && s.version == 4 || slices.Contains([]string{"v710", "mi300x"}, s.accelerator)
	return strings.HasPrefix(s.family, "n") && s.family != "np" && !isAMD
}

func (s size) hardware() platform.Hardware {
	if !s.isKnown() {
		return platform.Hardware{}
	}
	hardware := platform.Hardware{Architecture: "amd64", RunsVMs: s.isGeneral(), HasNVIDIA: s.hasNVIDIA(), LacksNVIDIA: !s.hasNVIDIA()}
	if s.has("p") {
		hardware.Architecture, hardware.RunsVMs = "arm64", false
	}
	if s.isGeneral() || s.family == "f" {
		hardware.CPUs = cmp.Or(s.usable, s.number)
	}
	switch {
	case s.family == "d" && s.isGeneral() && s.has("l"), s.family == "f" && s.version <= 2:
		hardware.Memory = s.number * 2 << 30
	case s.family == "d" && s.isGeneral():
		hardware.Memory = s.number * 4 << 30
	// The largest E sizes have less for each vCPU.
	case s.family == "e" && s.isGeneral() && s.number <= 48:
		hardware.Memory = s.number * 8 << 30
	}
	return hardware
}

const premiumDisk = "Premium_LRS"

var diskTypes = []string{premiumDisk, "StandardSSD_LRS", "Standard_LRS"}

// DefaultDiskType is the fastest that a size takes.
func DefaultDiskType(vmSize string) string {
	if parseSize(vmSize).takesPremium() {
		return premiumDisk
	}
	return diskTypes[1]
}

// diskProblem says why a size cannot boot from a type of disk, or returns "".
func diskProblem(vmSize, diskType string) string {
	if diskType != premiumDisk || parseSize(vmSize).takesPremium() {
		return ""
	}
	return vmSize + " takes no " + premiumDisk + " disk; choose a size with an s, such as Standard_D4s_v5, or the type " + diskTypes[1]
}
