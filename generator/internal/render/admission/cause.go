package admission

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Cause picks a field from a VM's entry in its spec.
type Cause func(entry *document.Node) *document.Node

func field(keys ...string) Cause {
	return func(entry *document.Node) *document.Node { return entry.At(keys...) }
}

// item picks an entry of the list under the keys.
func item(index int, keys ...string) Cause {
	return func(entry *document.Node) *document.Node { return entry.At(keys...).Item(index) }
}

// firstOf picks the first field that is written, or else the last.
func firstOf(causes ...Cause) Cause {
	return func(entry *document.Node) *document.Node {
		i := slices.IndexFunc(causes[:len(causes)-1], func(cause Cause) bool { return cause(entry).Present() })
		return causes[(i+len(causes))%len(causes)](entry)
	}
}

// templateEntry picks one of the template's labels or annotations.
func templateEntry(kind, key string) Cause {
	return firstOf(field("templateMetadata", kind, key), field(kind, key))
}

// volumeField picks a field of whatever gives the VM a volume.
func volumeField(volume, key string) Cause {
	return func(entry *document.Node) *document.Node {
		if disk := spec.DiskAt(entry, volume); disk != nil {
			return disk.At(key)
		}
		if answers := entry.At("sysprep"); volume == cmp.Or(answers.At("name").Text, spec.SysprepVolume) {
			if answers.Has(key) {
				return answers.At(key)
			}
			return answers
		}
		return entry.At("cloudInitDisk", key)
	}
}

// credentialField picks the last field that names the Secret, or else the VM, whose name that of its own keys comes from.
func credentialField(secret string) Cause {
	return func(entry *document.Node) *document.Node {
		for _, key := range []string{"passwordSecret", "sshKeysSecret"} {
			if entry.At(key).Text == secret {
				return entry.At(key)
			}
		}
		return entry
	}
}
