package workload

import (
	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/standard"
	"virtwave.dev/virtwave/generator/internal/render/firstboot"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// secretFields name Secrets that exist by other means.
var secretFields = []string{"cloudInitSecret", "networkDataSecret", "sshKeysSecret", "passwordSecret"}

func (c checker) checkFirstBoot(vm *spec.VM) {
	c.atMostOne(written(vm.Node(), "cloudInit", "cloudInitFile", "userData", "cloudInitSecret"))
	c.atMostOne(written(vm.Node(), "networkData", "networkDataSecret"))
	for _, name := range written(vm.Node(), secretFields...) {
		// Not quoted, as it may be the secret itself.
		if len(validation.IsDNS1123Subdomain(name.Text)) > 0 {
			c.Diags.Add(diag.InvalidName, name,
				"this is not the name of a Secret; put the content in one, and write its name in lower case here")
		}
	}
	if vm.Has("cloudInitDisk") {
		valid.Label(c.Diags, vm.At("cloudInitDisk", "name"), vm.CloudInitDisk.Name)
	}
	c.checkKeys(vm)
	c.checkUserData(vm)
	c.checkNetworkData(vm)
	if vm.OS == spec.Windows && !hasUserData(vm) && vm.CloudInitSecret == "" && needsCloudInit(vm) {
		c.Diags.Add(diag.NoCloudInit, vm.At("os"),
			"Windows ignores sshKeys and the NICs' settings without Cloudbase-Init; set them in sysprep, and inherited keys to null")
	}
	if vm.Sysprep != nil && vm.Sysprep.Node().Kind == document.Mapping {
		c.checkSysprep(vm.Sysprep)
	}
}

func (c checker) checkKeys(vm *spec.VM) {
	keys := vm.At("sshKeys")
	if !keys.Present() && len(vm.SSHKeys) > 0 && c.Cluster != nil {
		keys = c.Cluster.Spec.At("sshKeys")
	}
	for _, key := range keys.Children {
		if key.Kind == document.String && c.once(key) {
			valid.SSHKey(c.Diags, key, key.Text)
		}
	}
}

func (c checker) checkUserData(vm *spec.VM) {
	switch file := vm.CloudInitFile; {
	case vm.CloudInit != nil && vm.CloudInit.Kind != document.Mapping:
		c.Diags.Add(diag.WrongType, vm.CloudInit,
			"expected a mapping but found %s; write the cloud-config's keys directly, or put text under userData", vm.CloudInit.Kind)
	case vm.CloudInit != nil:
		if c.once(vm.CloudInit) {
			firstboot.CheckMapping(vm.CloudInit, guestOf(vm), c.Diags)
		}
		if guestOf(vm).GetsKeys {
			firstboot.CheckKeysArrive(vm.CloudInit, c.Diags)
		}
	case file != nil && file.Origin != nil:
		c.checkUserText(firstboot.Text{Guest: guestOf(vm), Content: file.Text, At: file.Node(), File: file.Origin}, file.Node())
	case vm.UserData != "":
		c.checkUserText(firstboot.Text{Guest: guestOf(vm), Content: []byte(vm.UserData), At: vm.At("userData")}, vm.At("userData"))
	}
}

// checkUserText checks the disk for each VM, since VMs that inherit one text may differ in that.
func (c checker) checkUserText(text firstboot.Text, field *document.Node) {
	if c.once(textAt(field, text.Content)) {
		text.CheckUserData(c.Diags)
	}
	text.CheckDisk(c.Diags)
}

func (c checker) checkNetworkData(vm *spec.VM) {
	guest := guestOf(vm)
	switch {
	case vm.NetworkData != "" && (guest.HasConfigDrive || c.once(textAt(vm.At("networkData"), []byte(vm.NetworkData)))):
		firstboot.Text{Guest: guest, Content: []byte(vm.NetworkData), At: vm.At("networkData")}.CheckNetworkData(c.Diags)
	case vm.NetworkData == "" && guest.HasConfigDrive && configuresNICs(vm):
		c.Diags.Add(diag.CloudInitDisk, vm.At("cloudInitDisk", "type"), "the NICs' settings are written for NoCloud, and on a config drive "+
			"cloud-init gives up the whole disk over them; write noCloud, or give OpenStack's JSON in networkData")
	}
}

func guestOf(vm *spec.VM) firstboot.Guest {
	root := kube.ValueOf(vm.Disk)
	return firstboot.Guest{
		IsWindows:      vm.OS == spec.Windows || standard.IsNamedForWindows(kube.ValueOf(vm.Preference).Name),
		MayHaveBooted:  root.From.Kind == spec.PVCImage || root.From.Kind == spec.SnapshotImage || root.Claim != "" || root.External,
		HasConfigDrive: vm.CloudInitDisk.Type == spec.ConfigDrive,
		GetsKeys:       getsKeysAtBoot(vm),
	}
}

func (c checker) checkSysprep(sysprep *spec.Sysprep) {
	if len(written(sysprep.Node(), "file", "configMap", "secret")) != 1 {
		c.Diags.Add(diag.InvalidSysprep, sysprep.Node(), "sysprep needs exactly one source; give file, configMap or secret")
	}
	for _, name := range written(sysprep.Node(), "configMap", "secret") {
		valid.Subdomain(c.Diags, name, name.Text)
	}
	file := sysprep.File
	if file == nil || file.Origin == nil || !c.once(textAt(file.Node(), file.Text)) {
		return
	}
	firstboot.Text{Content: file.Text, At: file.Node()}.CheckAnswerFile(file.Path, c.Diags)
	if valid.HasAnswerPassword(string(file.Text)) {
		c.Diags.Add(diag.LiteralSecret, file.Node(),
			"%s holds a password, and base64 is not encryption; keep the file in a Secret and name it in sysprep.secret", file.Path)
	}
}
