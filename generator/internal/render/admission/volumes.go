package admission

import (
	"encoding/base64"
	"slices"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
)

// volume returns nil if the VM has none of that name.
func (v vmChecker) volume(name string) *kubevirtv1.Volume {
	return kube.VolumeNamed(v.VirtualMachineInstanceSpec, name)
}

func isClaim(volume *kubevirtv1.Volume) bool {
	return volume != nil && (volume.DataVolume != nil || volume.PersistentVolumeClaim != nil)
}

func (v vmChecker) checkVolumes() {
	names := seen[string]{}
	for i, volume := range v.Volumes {
		v.refuseIf(names.again(volume.Name), "two volumes are named %q; rename one", volume.Name)
		v.refuseIf(countSet(volume.VolumeSource)+countSet(itemOf(v.newer.Volumes, i)) != 1,
			"the volume %q does not have exactly one source; correct it", volume.Name)
		if lacking := lackingIn(volume); lacking != "" {
			v.refuseIf(true, "the volume %q is incomplete; give it %s", volume.Name, lacking)
		}
		if source := kube.CloudInitOf(volume); source != nil {
			users := v.checkCloudInit(source.UserDataSecretRef, source.UserData, source.UserDataBase64)
			networks := v.checkCloudInit(source.NetworkDataSecretRef, source.NetworkData, source.NetworkDataBase64)
			v.refuseIf(users > 1 || networks > 1 || users+networks == 0,
				"cloud-init needs user or network data, each from one source; use the spec's first-boot fields")
		}
		if image := volume.ContainerDisk; image != nil {
			v.checkPathInImage(image.Path)
			oneOf(v.checker, "an image pull policy", image.ImagePullPolicy, "Always IfNotPresent Never")
		}
		if file := volume.HostDisk; file != nil {
			oneOf(v.checker, "a type of hostDisk", file.Type, "Disk DiskOrCreate")
			v.refuseIf(file.Type == kubevirtv1.HostDiskExists && !file.Capacity.IsZero(), "a hostDisk that exists has its capacity; remove that")
		}
	}
}

func (v vmChecker) checkSoleVolumes() {
	once := seen[string]{}
	for _, volume := range v.Volumes {
		if kind := soleKind(volume); kind != "" && once.again(kind) {
			v.report(diag.InvalidObject, volumeField(volume.Name, kind), "it has two %s volumes; keep one", kind)
		}
	}
}

// soleKind names the source of a volume of which a VM can have only one.
func soleKind(volume kubevirtv1.Volume) string {
	switch {
	case volume.ServiceAccount != nil:
		return "serviceAccount"
	case volume.DownwardMetrics != nil:
		return "downwardMetrics"
	case volume.MemoryDump != nil:
		return "memoryDump"
	}
	return ""
}

// lackingIn names the required field that a volume's source lacks, or returns "".
func lackingIn(volume kubevirtv1.Volume) string {
	switch {
	case volume.DataVolume != nil && volume.DataVolume.Name == "", volume.ConfigMap != nil && volume.ConfigMap.Name == "":
		return "the name of its source"
	case volume.PersistentVolumeClaim != nil && volume.PersistentVolumeClaim.ClaimName == "",
		volume.Ephemeral != nil && kube.ValueOf(volume.Ephemeral.PersistentVolumeClaim).ClaimName == "":
		return "a claimName"
	case volume.Secret != nil && volume.Secret.SecretName == "":
		return "a secretName"
	case volume.ServiceAccount != nil && volume.ServiceAccount.ServiceAccountName == "":
		return "a serviceAccountName"
	case volume.ContainerDisk != nil && volume.ContainerDisk.Image == "":
		return "an image"
	case volume.EmptyDisk != nil && volume.EmptyDisk.Capacity.Value() < 1<<20:
		return "a capacity of 1Mi or more"
	case volume.HostDisk != nil && (volume.HostDisk.Path == "" || volume.HostDisk.Type == ""):
		return "a path and a type"
	case volume.Sysprep != nil && countSet(*volume.Sysprep) != 1:
		return "either a secret or a configMap"
	}
	return ""
}

const maxInlineCloudInit = 2048

func (v vmChecker) checkCloudInit(secret *corev1.LocalObjectReference, text, encoded string) (sources int) {
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	v.refuseIf(err != nil, "its cloud-init data is not base64; use the spec's first-boot fields")
	v.refuseIf(max(len(text), len(decoded)) > maxInlineCloudInit, "its inline cloud-init data is over %d bytes; put it in a Secret", maxInlineCloudInit)
	for _, source := range []string{kube.ValueOf(secret).Name, text, encoded} {
		if source != "" {
			sources++
		}
	}
	return sources
}

func (v vmChecker) checkDataVolumeTemplates() {
	names := seen[string]{}
	for _, template := range v.vm.Spec.DataVolumeTemplates {
		if !isSubdomain(template.Name) || names.again(template.Name) {
			v.refuseIf(true, "the name of the DataVolume template %q is repeated or not valid; rename it", template.Name)
			continue
		}
		isUsed := slices.ContainsFunc(v.Volumes, func(volume kubevirtv1.Volume) bool { return kube.ClaimOf(volume) == template.Name })
		v.refuseIf(!isUsed, "no volume uses the DataVolume template %q; add one, or remove the template", template.Name)
		v.refuseIf(template.Namespace != "" && template.Namespace != v.vm.Namespace,
			"the DataVolume template %q is in another namespace; remove its namespace", template.Name)
		v.checkDataVolume(template.Spec)
	}
}

func (v vmChecker) checkCredentials() {
	hasNoCloud := slices.ContainsFunc(v.Volumes, func(volume kubevirtv1.Volume) bool { return volume.CloudInitNoCloud != nil })
	hasConfigDrive := slices.ContainsFunc(v.Volumes, func(volume kubevirtv1.Volume) bool { return volume.CloudInitConfigDrive != nil })
	for _, credential := range v.AccessCredentials {
		if countSet(credential) != 1 {
			v.refuseIf(true, "an access credential needs exactly one of sshPublicKey and userPassword; give each an entry")
			continue
		}
		v.refuseIf(secretOf(credential) == "", "an access credential names no Secret; add source.secret.secretName")
		if password := credential.UserPassword; password != nil {
			v.refuseIf(password.PropagationMethod.QemuGuestAgent == nil, "passwords need a way into the guest; add propagationMethod.qemuGuestAgent: {}")
			continue
		}
		method := credential.SSHPublicKey.PropagationMethod
		v.refuseIf(countSet(method) != 1, "SSH keys need exactly one propagationMethod; give noCloud, configDrive or qemuGuestAgent")
		v.refuseIf(method.NoCloud != nil && !hasNoCloud || method.ConfigDrive != nil && !hasConfigDrive,
			"SSH keys travel on a cloud-init volume that it lacks; add the volume")
		v.refuseIf(method.QemuGuestAgent != nil && len(method.QemuGuestAgent.Users) == 0, "SSH keys for the guest agent name no users; add users")
	}
}
