//go:build guest

package guest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// object has the fields of a Secret, a DataVolume, a claim and a VirtualMachine that reach a guest.
type object struct {
	Kind     string
	Metadata struct{ Name, Namespace string }
	Data     map[string][]byte
	Spec     struct {
		Source    struct{ Blank *struct{} }
		Storage   struct{ Resources resources }
		Resources resources
		Template  struct{ Spec instance }
	}
}

type resources struct {
	Requests struct{ Storage resource.Quantity }
}

type instance struct {
	Hostname string
	Domain   struct {
		CPU      struct{ Sockets, Cores, Threads int }
		Memory   struct{ Guest resource.Quantity }
		Firmware struct{ UUID string }
		Devices  struct {
			Disks []struct {
				Name, Serial string
				Disk         struct{ Bus string }
			}
			Interfaces []vmInterface
			RNG        *struct{}
		}
	}
	Networks          []network
	Volumes           []volume
	AccessCredentials []struct {
		SSHPublicKey struct {
			Source            struct{ Secret struct{ SecretName string } }
			PropagationMethod struct{ NoCloud *struct{} }
		}
	}
}

type vmInterface struct{ Name, Model, MACAddress string }

type network struct {
	Name   string
	Pod    *struct{}
	Multus struct{ NetworkName string }
}

type volume struct {
	Name             string
	DataVolume       *reference
	CloudInitNoCloud *noCloud
}

type noCloud struct{ SecretRef, NetworkDataSecretRef *reference }

type reference struct{ Name string }

// machine is a rendered VirtualMachine, with the objects that were rendered beside it.
type machine struct {
	instance
	name, namespace string
	objects         []object
}

// render runs virtwave on a spec of one VM.
func render(t *testing.T, spec string) machine {
	t.Helper()
	var m machine
	decoder := kyaml.NewYAMLToJSONDecoder(bytes.NewReader(run(t, "virtwave", "render", spec)))
	for {
		var o object
		err := decoder.Decode(&o)
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		m.objects = append(m.objects, o)
		if o.Kind == "VirtualMachine" {
			m.instance, m.name, m.namespace = o.Spec.Template.Spec, o.Metadata.Name, o.Metadata.Namespace
		}
	}
	if m.name == "" {
		t.Fatalf("%s renders no VirtualMachine", spec)
	}
	// The cluster picks the MACs that a VM leaves open.
	for i := range m.Domain.Devices.Interfaces {
		nic := &m.Domain.Devices.Interfaces[i]
		nic.MACAddress = cmp.Or(nic.MACAddress, fmt.Sprintf("02:aa:00:00:00:%02x", i))
	}
	return m
}

// object follows a reference from the VM.
func (m machine) object(t *testing.T, kind, name string) object {
	t.Helper()
	return find(t, kind+" "+name, m.objects, func(o object) bool {
		return o.Kind == kind && o.Metadata.Name == name && o.Metadata.Namespace == m.namespace
	})
}

// macOn is the MAC of the NIC that is plugged into a network: podNetwork, or an attachment.
func (m machine) macOn(t *testing.T, wire string) string {
	t.Helper()
	name := find(t, "network on "+wire, m.Networks, func(n network) bool { return n.wire() == wire }).Name
	return find(t, "interface "+name, m.Domain.Devices.Interfaces, func(i vmInterface) bool { return i.Name == name }).MACAddress
}

func (n network) wire() string {
	if n.Pod != nil {
		return podNetwork
	}
	return n.Multus.NetworkName
}

func find[T any](t *testing.T, what string, list []T, match func(T) bool) T {
	t.Helper()
	i := slices.IndexFunc(list, match)
	if i < 0 {
		t.Fatalf("the render has no %s", what)
	}
	return list[i]
}
