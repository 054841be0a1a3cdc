package workload

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

const cloudConfigHeader = "#cloud-config\n"

func hasUserData(vm *spec.VM) bool {
	return vm.CloudInit != nil || vm.CloudInitFile != nil || vm.UserData != ""
}

func hasNetworkData(vm *spec.VM) bool { return vm.NetworkData != "" || configuresNICs(vm) }

func needsCloudInit(vm *spec.VM) bool {
	return hasUserData(vm) || hasNetworkData(vm) || vm.CloudInitSecret != "" || vm.NetworkDataSecret != "" ||
		getsKeysAtBoot(vm)
}

func getsKeysAtBoot(vm *spec.VM) bool {
	return (len(vm.SSHKeys) > 0 || vm.SSHKeysSecret != "") && len(vm.SSHKeysUsers) == 0
}

// rendersUserData is also true where only keys or addresses need the disk, which KubeVirt refuses to leave empty.
func rendersUserData(vm *spec.VM) bool {
	onlyNetworkData := vm.Adopted && (hasNetworkData(vm) || vm.NetworkDataSecret != "")
	return hasUserData(vm) || needsCloudInit(vm) && vm.CloudInitSecret == "" && !onlyNetworkData
}

// secrets keeps cloud-init out of the VM, where KubeVirt would refuse more than 2 KiB of it.
func (b builder) secrets(m spec.Machine) []*bundle.Object {
	var objects []*bundle.Object
	add := func(name string, origin *document.Node, data map[string][]byte) {
		if len(data) > 0 {
			secret := &corev1.Secret{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, ObjectMeta: b.objectMeta(name), Data: data}
			objects = append(objects, config(secret, origin))
		}
	}
	origin, cloudInit := m.Node(), map[string][]byte{}
	if rendersUserData(m.VM) {
		origin, cloudInit["userData"] = b.userData(m.VM)
	}
	if m.NetworkData != "" {
		cloudInit["networkData"] = []byte(m.NetworkData)
	} else if configuresNICs(m.VM) {
		cloudInit["networkData"] = b.marshal(b.networkConfig(m), m.Node())
	}
	add(spec.CloudInitSecretOf(m.Name), origin, cloudInit)

	keys := map[string][]byte{}
	for i, key := range m.SSHKeys {
		keys["key"+strconv.Itoa(i+1)] = []byte(strings.TrimSpace(key))
	}
	add(spec.SSHKeysSecretOf(m.Name), m.At("sshKeys"), keys)
	if m.Sysprep != nil && m.Sysprep.File != nil {
		add(spec.SysprepSecretOf(m.Name), m.Sysprep.File.Node(), answerFile(m.Sysprep.File))
	}
	return objects
}

func (b builder) userData(vm *spec.VM) (origin *document.Node, text []byte) {
	switch {
	case vm.CloudInitFile != nil:
		return vm.CloudInitFile.Node(), vm.CloudInitFile.Text
	case vm.UserData != "":
		return vm.At("userData"), []byte(vm.UserData)
	case vm.CloudInit == nil:
		return vm.Node(), []byte(cloudConfigHeader + "{}\n")
	case b.cloudConfigs[vm.CloudInit] == nil:
		b.cloudConfigs[vm.CloudInit] = append([]byte(cloudConfigHeader), b.marshal(vm.CloudInit.Plain(), vm.CloudInit)...)
	}
	return vm.CloudInit, b.cloudConfigs[vm.CloudInit]
}

func (b builder) marshal(value any, at diag.Locator) []byte {
	text, err := yamlout.Marshal(value)
	if err != nil {
		b.diags.Add(diag.InvalidValue, at, "this cannot be written as YAML: %s; simplify it", err)
	}
	return text
}

func cloudInitSource(m spec.Machine) kubevirtv1.VolumeSource {
	userData, networkData := m.CloudInitSecret, m.NetworkDataSecret
	if rendersUserData(m.VM) {
		userData = cmp.Or(userData, spec.CloudInitSecretOf(m.Name))
	}
	if hasNetworkData(m.VM) {
		networkData = cmp.Or(networkData, spec.CloudInitSecretOf(m.Name))
	}
	if m.CloudInitDisk.Type == spec.ConfigDrive {
		return kubevirtv1.VolumeSource{CloudInitConfigDrive: &kubevirtv1.CloudInitConfigDriveSource{
			UserDataSecretRef: reference(userData), NetworkDataSecretRef: reference(networkData),
		}}
	}
	return kubevirtv1.VolumeSource{CloudInitNoCloud: &kubevirtv1.CloudInitNoCloudSource{
		UserDataSecretRef: reference(userData), NetworkDataSecretRef: reference(networkData),
	}}
}
