package vms

import (
	"encoding/base64"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// secretName is the Secret that the spec renders the VM's userData and networkData into.
func (m *machine) secretName() string { return spec.CloudInitSecretOf(m.key) }

// setCloudInit reports whether the volume is cloud-init's and the spec's fields can say it.
func (w *workload) setCloudInit(vm *spec.VM, m *machine, a attachment) bool {
	disk, source := spec.CloudInitDisk{Name: draft.Unless(spec.DefaultCloudInitDisk, a.Name), Bus: a.bus()}, kube.CloudInitOf(a.volume)
	if a.volume.CloudInitConfigDrive != nil {
		disk.Type = spec.ConfigDrive
	}
	disk.BootOrder = kube.ValueOf(a.BootOrder)
	if disk.Device = a.device(); a.CDRom != nil {
		disk.Device = spec.DeviceCDROM
	}
	if source == nil {
		return false
	}
	boot := spec.FirstBoot{
		CloudInitDisk: disk, Sysprep: vm.Sysprep,
		UserData: inlineText(source.UserData, source.UserDataBase64), CloudInitSecret: kube.ValueOf(source.UserDataSecretRef).Name,
		NetworkData: inlineText(source.NetworkData, source.NetworkDataBase64), NetworkDataSecret: kube.ValueOf(source.NetworkDataSecretRef).Name,
	}
	existing := typed[corev1.Secret](w.find(kube.Secret, m.secretName()))
	switch isReferenced := boot.CloudInitSecret == m.secretName() || boot.NetworkDataSecret == m.secretName(); {
	case boot.UserData+boot.NetworkData != "" && (existing != nil || isReferenced):
		return false // The name is taken, so the data stays inline.
	case existing != nil && isReferenced:
		unpack(&boot, existing)
	case boot.UserData+boot.NetworkData+boot.CloudInitSecret+boot.NetworkDataSecret == "":
		return false
	}
	vm.FirstBoot = boot
	return true
}

// unpack turns a Secret that is just what the spec would render back into text.
func unpack(boot *spec.FirstBoot, secret *corev1.Secret) {
	text, keys := *boot, 0
	if boot.CloudInitSecret == secret.Name {
		text.UserData, text.CloudInitSecret = string(secret.Data["userData"]), ""
		keys++
	}
	if boot.NetworkDataSecret == secret.Name {
		text.NetworkData, text.NetworkDataSecret = string(secret.Data["networkData"]), ""
		keys++
	}
	found := min(len(text.UserData), 1) + min(len(text.NetworkData), 1)
	if found == keys && len(secret.Data)+len(secret.StringData) == keys && utf8.ValidString(text.UserData+text.NetworkData) {
		*boot = text
	}
}

// inlineText returns "" for data that is not text, such as gzip, which then stays in the VM.
func inlineText(plain, encoded string) string {
	if decoded, err := base64.StdEncoding.DecodeString(encoded); plain == "" && err == nil && utf8.Valid(decoded) {
		return string(decoded)
	}
	return plain
}

func setCredentials(vm *spec.VM, credentials []kubevirtv1.AccessCredential) {
	hasCloudInit := vm.UserData+vm.CloudInitSecret+vm.NetworkData+vm.NetworkDataSecret != ""
	for _, credential := range credentials {
		if keys := credential.SSHPublicKey; keys != nil && vm.SSHKeysSecret == "" {
			if users := kube.ValueOf(keys.PropagationMethod.QemuGuestAgent).Users; hasCloudInit || len(users) > 0 {
				vm.SSHKeysSecret, vm.SSHKeysUsers = kube.ValueOf(keys.Source.Secret).SecretName, users
			}
		}
		if password := credential.UserPassword; password != nil && vm.PasswordSecret == "" {
			vm.PasswordSecret = kube.ValueOf(password.Source.Secret).SecretName
		}
	}
}

// moveCloudInit points the wanted VM at a new Secret for each piece of inline data that the Secret holds, byte for byte.
// It reports whether that accounts for all of the Secret.
func moveCloudInit(want draft.Fields, secret *corev1.Secret) bool {
	moved := map[string]bool{}
	for _, volume := range draft.Maps(want, "spec", "template", "spec", "volumes") {
		for _, kind := range []string{"cloudInitNoCloud", "cloudInitConfigDrive"} {
			source := draft.Map(volume, kind)
			for key, reference := range map[string]string{"userData": "secretRef", "networkData": "networkDataSecretRef"} {
				plain, _ := source[key].(string)
				encoded, _ := source[key+"Base64"].(string)
				if text := inlineText(plain, encoded); text != "" && text == string(secret.Data[key]) && source[reference] == nil {
					delete(source, key)
					delete(source, key+"Base64")
					source[reference], moved[key] = draft.Fields{"name": secret.Name}, true
				}
			}
		}
	}
	return len(moved) == len(secret.Data)
}
