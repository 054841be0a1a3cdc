package plan

import (
	"cmp"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// cloudInitText returns what the guest is given. It reports false if that is in a Secret that the side lacks.
func cloudInitText(d kube.CloudInitData, vm *estate.Object, side *estate.Estate) (string, bool) {
	if d.Secret == nil {
		return d.Text(nil), true
	}
	id := vm.Sibling(kube.Secret, d.Secret.Name)
	secret := cmp.Or(side.Find(id), side.FindRetired(id))
	if secret == nil {
		return "", false
	}
	return d.Text(estate.As[corev1.Secret](secret)), true
}

func secretContent(o *estate.Object) map[string]string {
	content := map[string]string{}
	for key, value := range kube.SecretData(estate.As[corev1.Secret](o)) {
		content[key] = string(value)
	}
	return content
}

// isSameCloudInit looks past line ends and, in cloud-config and network data, past comments, layout and key order.
func isSameCloudInit(key, a, b string) bool {
	a, b = strings.ReplaceAll(a, "\r\n", "\n"), strings.ReplaceAll(b, "\r\n", "\n")
	isConfig := func(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "#cloud-config") }
	if a == b || !strings.EqualFold(key, kube.NetworkData) && (!isConfig(a) || !isConfig(b)) {
		return a == b
	}
	var parsedA, parsedB any
	return yaml.Unmarshal([]byte(a), &parsedA) == nil && yaml.Unmarshal([]byte(b), &parsedB) == nil && reflect.DeepEqual(parsedA, parsedB)
}

// firstBootData returns the user data and network data of a VM, or nil if it has none.
func firstBootData(vm *estate.Object) []kube.CloudInitData {
	if template := estate.As[kubevirtv1.VirtualMachine](vm).Spec.Template; template != nil {
		for _, volume := range template.Spec.Volumes {
			if data := kube.CloudInitDataOf(volume); data != nil {
				return data
			}
		}
	}
	return nil
}

// firstBootText returns one of the two, as cloudInitText does.
func firstBootText(vm *estate.Object, side *estate.Estate, key string) (string, bool) {
	for _, data := range firstBootData(vm) {
		if data.Field == key {
			return cloudInitText(data, vm, side)
		}
	}
	return "", true
}

// addressesOf returns the addresses that version 2 of network data gives the NIC with a MAC.
func addressesOf(mac, networkData string) []string {
	type ethernets map[string]struct {
		Match     struct{ MACAddress string }
		Addresses []string
	}
	var config struct {
		Ethernets ethernets
		Network   struct{ Ethernets ethernets }
	}
	_ = yaml.Unmarshal([]byte(networkData), &config) // What cannot be read gives no address.
	for _, all := range []ethernets{config.Ethernets, config.Network.Ethernets} {
		for _, card := range all {
			if strings.EqualFold(card.Match.MACAddress, mac) {
				return card.Addresses
			}
		}
	}
	return nil
}

// editedCloudInit compares what two versions of a VM hand to cloud-init, wherever they keep it.
func (c *comparison) editedCloudInit(old, now *estate.Object) (differences []difference) {
	before, after := firstBootData(old), firstBootData(now)
	for i := range min(len(before), len(after)) {
		a, b := before[i], after[i]
		if a.Secret != nil && b.Secret != nil && *a.Secret == *b.Secret {
			continue // The Secret speaks for itself.
		}
		textA, knowsA := cloudInitText(a, old, c.before)
		textB, knowsB := cloudInitText(b, now, c.after)
		if !knowsA || !knowsB || !isSameCloudInit(a.Field, textA, textB) {
			differences = append(differences, difference{field: []string{"cloudInit", a.Field}, was: hidden{}, is: hidden{}})
		}
	}
	return differences
}

// editedSecret compares keys by their content, however each side spells it.
func editedSecret(old, now *estate.Object) []difference {
	masked := func(content map[string]string, mask func(key string) any) map[string]any {
		entries := map[string]any{}
		for key := range content {
			entries[key] = mask(key)
		}
		return entries
	}
	was, is := secretContent(old), secretContent(now)
	return diff([]string{"data"}, masked(was, func(string) any { return hidden{} }), masked(is, func(key string) any {
		isCloudInit := strings.EqualFold(key, kube.UserData) || strings.EqualFold(key, kube.NetworkData)
		return hidden{changed: was[key] != is[key] && (!isCloudInit || !isSameCloudInit(key, was[key], is[key]))}
	}))
}

// firstBootOutcome says when a guest reads changed first-boot settings.
func (c *comparison) firstBootOutcome(vm *estate.Object) outcome {
	summary := c.after.VM(vm)
	_, bootDiskExists := findDisk(c.before, vm.Sibling(kube.DataVolume, summary.BootsFrom))
	switch {
	case vm.Counterpart == nil:
		return outcome{Update, "the new VM reads it at first boot"}
	case summary.BootsFrom != "" && !bootDiskExists && summary.BootsFrom != c.before.VM(vm.Counterpart).BootsFrom:
		return outcome{Restart, "the guest reads it when it first boots from its new disk"}
	case summary.BootsEphemeral:
		return outcome{Restart, "the guest starts afresh at every boot, and reads it then"}
	}
	return outcome{NoEffect, "a guest reads it only at first boot; " +
		"make the same change in the guest, or re-image it with a new disk.dataVolume"}
}
