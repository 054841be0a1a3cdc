package gcp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/platform"
)

// machineType is a name such as n2-standard-4, e2-custom-4-8192 or c3-highcpu-192-metal.
type machineType string

const (
	ssd       = "pd-ssd"
	balanced  = "pd-balanced"
	standard  = "pd-standard"
	hyperdisk = "hyperdisk-balanced"
)

// diskTypes are those that the Machine API takes. Each list of them has the preferred one first.
var diskTypes = []string{ssd, balanced, standard, hyperdisk}

// bootDisks has the types of disk that each group of families boots from.
var bootDisks = []struct {
	families string
	types    []string
}{
	{"a2 c2 c2d e2 g2 n1 n2 n2d t2a t2d", []string{ssd, balanced, standard}},
	{"a3 c3 c3d m1 m2 m3 z3", []string{ssd, balanced, hyperdisk}},
	{"h3", []string{balanced, hyperdisk}},
	{"a4 a4x c4 c4a c4d g4 h4d m4 n4 n4a n4d x4", []string{hyperdisk}},
}

// parts gives the family of a custom type that names none as n1, which it is.
func (t machineType) parts() []string {
	parts := strings.Split(string(t), "-")
	if parts[0] == "custom" {
		return append([]string{"n1"}, parts...)
	}
	return parts
}

func (t machineType) isOf(families string) bool {
	return slices.Contains(strings.Fields(families), t.parts()[0])
}

func (t machineType) isMetal() bool { return strings.HasSuffix(string(t), "-metal") }

// bringsGPUs is true of the families whose GPUs are part of the type.
func (t machineType) bringsGPUs() bool { return t.isOf("a2 a3 a4 a4x g2 g4") }

// mustStop reports whether its machines cannot be migrated live, so that Google takes only onHostMaintenance: Terminate.
func (t machineType) mustStop() bool { return t.bringsGPUs() || t.isMetal() }

// disks is nil for a family that virtwave does not know.
func (t machineType) disks() []string {
	if t.isMetal() || strings.HasPrefix(string(t), "a3-ultragpu-") {
		return []string{hyperdisk}
	}
	for _, group := range bootDisks {
		if t.isOf(group.families) && len(t.parts()) > 1 {
			return group.types
		}
	}
	return nil
}

// DefaultDiskType is the preferred one that a machine type boots from.
func DefaultDiskType(instanceType string) string {
	return slices.Concat(machineType(instanceType).disks(), diskTypes)[0]
}

// diskProblem says why its machines cannot boot from a type of disk, or returns "".
func (t machineType) diskProblem(diskType string) string {
	if disks := t.disks(); disks != nil && !slices.Contains(disks, diskType) {
		return fmt.Sprintf("%s boots from no %s disk; give it %s", t, diskType, strings.Join(disks, " or "))
	}
	return ""
}

// gpuProblem says why GPUs of a type cannot be attached to its machines, or returns "".
func (t machineType) gpuProblem(gpu string) string {
	switch {
	case t.bringsGPUs():
		return fmt.Sprintf("%s brings its own GPUs, and takes no others; remove gpus", t)
	case gpu == a100:
		return a100 + " comes only with an a2 type; remove gpus, and write one such as a2-highgpu-1g"
	case !t.isOf("n1"):
		return fmt.Sprintf("GPUs attach only to n1 types, which %s is not; write one such as n1-standard-4, or a type with its own", t)
	case !slices.Contains(attachedGPUs, gpu):
		return fmt.Sprintf("%q is not a type of GPU that the Machine API attaches; write one of %s", gpu, strings.Join(attachedGPUs, ", "))
	}
	return ""
}

var attachedGPUs = []string{"nvidia-tesla-t4", "nvidia-tesla-p4", "nvidia-tesla-p100", "nvidia-tesla-v100", "nvidia-tesla-k80"}

const a100 = "nvidia-tesla-a100"

func (t machineType) hardware() platform.Hardware {
	if t.disks() == nil {
		return platform.Hardware{}
	}
	hardware := platform.Hardware{
		Architecture: "amd64", IsMetal: t.isMetal(), RunsVMs: t.isMetal(), HasNVIDIA: t.bringsGPUs(), LacksNVIDIA: !t.bringsGPUs(),
	}
	if t.isOf("a4x c4a n4a t2a") {
		hardware.Architecture = "arm64"
	}
	hardware.CPUs, hardware.Memory = t.size()
	return hardware
}

// size gives the memory only where the name tells it. For the newest families that is a little more than they have.
func (t machineType) size() (cpus, memory int64) {
	parts := append(t.parts(), "", "")
	cpus, _ = strconv.ParseInt(parts[2], 10, 32)
	mebibytes, _ := strconv.ParseInt(parts[3], 10, 32)
	switch class := parts[1]; {
	case class == "custom":
		return cpus, mebibytes << 20
	case slices.Contains([]string{"micro", "small", "medium"}, class):
		return 2, 4 << 30
	case t.isOf("n1"):
		return cpus, cpus * map[string]int64{"standard": 3840, "highmem": 6656, "highcpu": 921}[class] << 20
	case class == "highcpu" && t.isOf("e2 n2 n2d"):
		return cpus, cpus << 30
	}
	return cpus, cpus * map[string]int64{"standard": 4, "highmem": 8}[parts[1]] << 30
}
