package content

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/standard"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/firstboot"
)

// payload is one of the two things that a cloud-init disk carries.
type payload struct {
	// field is its name in a volume.
	field string
	check func(firstboot.Text, *diag.List)
}

func (l payload) keyIn(s *store) string { return s.firstOf(kube.CloudInitKeys(l.field)...) }

var (
	userData = payload{kube.UserData, func(text firstboot.Text, diags *diag.List) {
		text.CheckUserData(diags)
		text.CheckDisk(diags)
	}}
	networkData = payload{kube.NetworkData, firstboot.Text.CheckNetworkData}
)

// reading identifies one check of a store or an inline text.
type reading struct {
	source any
	as     string
	guest  firstboot.Guest
}

func (p *pass) checkFirstBoot(o *bundle.Object, vm *kubevirtv1.VirtualMachine) {
	instance := &vm.Spec.Template.Spec
	find := func(kind schema.GroupKind, name *corev1.LocalObjectReference) *store {
		if name == nil {
			return nil
		}
		return p.stores[o.ID().Sibling(kind, name.Name)]
	}
	for _, volume := range instance.Volumes {
		if source := kube.CloudInitOf(volume); source != nil {
			guest := guestOf(vm, volume)
			p.checkInline(o, userData, guest, source.UserData, source.UserDataBase64)
			p.checkInline(o, networkData, guest, source.NetworkData, source.NetworkDataBase64)
			users, networks := find(kube.Secret, source.UserDataSecretRef), find(kube.Secret, source.NetworkDataSecretRef)
			p.checkStored(users, userData, networkData, guest, users == networks)
			p.checkStored(networks, networkData, userData, guest, users == networks)
			p.checkDiskPaths(o, instance, source.UserDataSecretRef)
		}
		if source := volume.Sysprep; source != nil {
			p.checkAnswers(cmp.Or(find(kube.Secret, source.Secret), find(kube.ConfigMap, source.ConfigMap)))
		}
	}
	for _, credential := range instance.AccessCredentials {
		if keys := credential.SSHPublicKey; keys != nil && keys.Source.Secret != nil {
			p.checkPublicKeys(find(kube.Secret, &corev1.LocalObjectReference{Name: keys.Source.Secret.SecretName}))
		}
		if passwords := credential.UserPassword; passwords != nil && passwords.Source.Secret != nil {
			p.checkPasswords(find(kube.Secret, &corev1.LocalObjectReference{Name: passwords.Source.Secret.SecretName}))
		}
	}
}

func guestOf(vm *kubevirtv1.VirtualMachine, cloudInit kubevirtv1.Volume) firstboot.Guest {
	instance := &vm.Spec.Template.Spec
	return firstboot.Guest{
		IsWindows:      kube.IsSetUpForWindows(instance) || standard.IsNamedForWindows(kube.ValueOf(vm.Spec.Preference).Name),
		HasConfigDrive: cloudInit.CloudInitConfigDrive != nil,
		GetsKeys: slices.ContainsFunc(instance.AccessCredentials, func(credential kubevirtv1.AccessCredential) bool {
			return credential.SSHPublicKey != nil && credential.SSHPublicKey.PropagationMethod.QemuGuestAgent == nil
		}),
	}
}

func (p *pass) checkInline(o *bundle.Object, load payload, guest firstboot.Guest, plain, encoded string) {
	content, place := []byte(plain), valueOf(load.field, plain)
	if decoded, err := base64.StdEncoding.DecodeString(encoded); plain == "" && err == nil {
		content, place = decoded, valueOf(load.field+"Base64", encoded)
	}
	if len(content) == 0 {
		return
	}
	if at := placeOf(o, place); p.once(reading{at, load.field, guest}) {
		load.check(firstboot.Text{Guest: guest, Content: content, At: at}, p.diags)
	}
}

// checkStored checks the Secret that a volume names for one payload. If it names it for the other too, either is enough.
func (p *pass) checkStored(s *store, load, other payload, guest firstboot.Guest, isForBoth bool) {
	if s == nil || !p.once(reading{s, load.field, guest}) {
		return
	}
	key, otherKey := load.keyIn(s), other.keyIn(s)
	if key == "" {
		if !isForBoth || diag.Nearest(load.field, keysOf(s.entries)) != "" || otherKey == "" && load.field == userData.field {
			p.reportMissing(s, "KubeVirt", load.field, otherKey)
		}
		return
	}
	content, at := s.text(key)
	if at == nil {
		return
	}
	var found diag.List
	// That a Secret under resources is committed has been said once, for all of it.
	if s.from.Handwritten {
		found.Silence(diag.LiteralSecret)
	}
	load.check(firstboot.Text{Guest: guest, Content: content, At: at}, &found)
	p.diags.Include(&found)
}

func (p *pass) checkAnswers(s *store) {
	if s == nil || !p.once(reading{source: s, as: "answers"}) {
		return
	}
	keys := slices.DeleteFunc(keysOf(s.entries), func(key string) bool {
		return !strings.EqualFold(key, "autounattend.xml") && !strings.EqualFold(key, "unattend.xml")
	})
	if len(keys) == 0 {
		wanted := "autounattend.xml"
		if diag.Nearest("unattend.xml", keysOf(s.entries)) != "" {
			wanted = "unattend.xml"
		}
		p.reportMissing(s, "KubeVirt", wanted)
	}
	for _, key := range keys {
		content, at := s.text(key)
		// Setup also reads encodings that virtwave does not.
		if text, err := document.ReadText(bytes.NewReader(content)); at != nil && err == nil {
			firstboot.Text{Content: text, At: at}.CheckAnswerFile(key, p.diags)
		}
	}
}

func (p *pass) checkPublicKeys(s *store) {
	if s == nil || !p.once(reading{source: s, as: "keys"}) {
		return
	}
	for _, key := range keysOf(s.entries) {
		if content, at := s.text(key); at != nil {
			firstboot.CheckPublicKeys(string(content), at, p.diags)
		}
	}
}

func (p *pass) checkPasswords(s *store) {
	if s != nil && s.firstOf("password") != "" {
		p.diags.Add(diag.CloudInitUser, s.placeOfKey("password"),
			"each key of %s is taken for a user's name, so this is for a user called password; "+
				"write one key for each user, with the password as its value", s.id)
	}
}
