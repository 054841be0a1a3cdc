package admission

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// KubeVirt names the launcher pod's volumes and containers after the VM's, and checks none of the results.

const maxName = validation.DNS1123LabelMaxLength

// launcherVolumes are in every launcher pod.
var launcherVolumes = strings.Fields(`container-disks ephemeral-disks hotplug-disks libvirt-runtime private public sockets virt-bin-share-dir`)

func (v vmChecker) checkLauncherVolumes() {
	for i := range v.Volumes {
		volume := &v.Volumes[i]
		longest := maxName
		switch cloudInit := kube.CloudInitOf(*volume); {
		case volume.ContainerDisk != nil:
			longest -= len("volume-init")
		case cloudInit != nil && (cloudInit.UserDataSecretRef != nil || cloudInit.NetworkDataSecretRef != nil):
			longest -= len("-udata")
		case isClaim(volume) || volume.ConfigMap != nil || volume.Secret != nil || volume.Sysprep != nil:
			isTaken := slices.Contains(launcherVolumes, volume.Name) || volume.Name == "hugepages" && v.hasHugepages()
			if isTaken && !kube.IsHotpluggable(*volume) {
				v.report(diag.NeverStarts, volumeField(volume.Name, "name"), "the VM's pod has a volume %s of its own; give this one another name", volume.Name)
			}
		}
		if size := len(volume.Name); size > longest && size <= maxName {
			v.report(diag.NeverStarts, volumeField(volume.Name, "name"),
				"the VM's pod needs a longer name made from %s, and would be refused; shorten it to %d characters", volume.Name, longest)
		}
		v.checkAttachedOnce(volume)
	}
}

// checkAttachedOnce leaves two DataVolumes of one name to the check of names.
func (v vmChecker) checkAttachedOnce(volume *kubevirtv1.Volume) {
	claim := kube.ValueOf(volume.PersistentVolumeClaim).ClaimName
	if claim == "" {
		return
	}
	for _, other := range v.Volumes {
		if kube.ClaimOf(other) == claim && (other.DataVolume != nil || other.Name < volume.Name) {
			v.report(diag.NeverStarts, volumeField(volume.Name, "claim"), "the VM attaches the claim %s twice, and its pod would wait for ever; remove one", claim)
		}
	}
}

func (v vmChecker) checkCredentialSecrets() {
	const longest = maxName - len("-access-cred")
	for i, credential := range v.AccessCredentials {
		name := secretOf(credential)
		switch {
		case name == "":
		case len(name) > longest:
			v.report(diag.NeverStarts, credentialField(name), "the VM's pod gets a volume named after the Secret of its keys or passwords, "+
				"whose name is too long for that; shorten the Secret's name to %d characters, or with sshKeys, the VM's to %d", longest, longest-len(spec.SSHKeysSecretOf("")))
		case strings.Contains(name, "."):
			v.report(diag.NeverStarts, credentialField(name), "the VM's pod gets a volume named after this Secret, and that cannot have a dot; rename the Secret")
		case slices.ContainsFunc(v.AccessCredentials[:i], func(earlier kubevirtv1.AccessCredential) bool { return secretOf(earlier) == name }):
			v.report(diag.NeverStarts, credentialField(name), "the VM's pod would get two volumes named after this Secret; name it once, and put the rest in another")
		}
	}
}

func secretOf(credential kubevirtv1.AccessCredential) string {
	source := cmp.Or(kube.ValueOf(credential.SSHPublicKey).Source.Secret, kube.ValueOf(credential.UserPassword).Source.Secret)
	return kube.ValueOf(source).SecretName
}

// maxItems is the CRD's limit on each of a VM's lists.
const maxItems = 256

func (v vmChecker) checkCounts() {
	if max(len(v.Volumes), len(v.Domain.Devices.Disks)) > maxItems {
		v.report(diag.InvalidObject, field("disks"), "a VM has at most %d disks; remove some", maxItems)
	}
	if len(v.Networks) > maxItems {
		v.report(diag.InvalidObject, field("networks"), "a VM has at most %d networks; remove some", maxItems)
	}
}
