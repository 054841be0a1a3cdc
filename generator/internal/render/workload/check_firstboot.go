package workload

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"

	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/render/workload/cloudconfig"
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
			c.Diags.Add(diag.InvalidName, name, "this is not the name of a Secret; put the content in one, and write its name in lower case here")
		}
	}
	if vm.Has("cloudInitDisk") {
		valid.Label(c.Diags, vm.At("cloudInitDisk", "name"), vm.CloudInitDisk.Name)
	}
	c.checkKeys(vm)
	c.checkUserData(vm)
	if vm.NetworkData != "" && c.once(vm.At("networkData")) {
		cloudconfig.CheckNetworkData([]byte(vm.NetworkData), vm.At("networkData"), c.Diags)
	}
	if vm.OS == spec.Windows && !hasUserData(vm) && vm.CloudInitSecret == "" && needsCloudInit(vm) {
		c.Diags.Add(diag.NoCloudInit, vm.At("os"), "Windows ignores sshKeys and static addresses without Cloudbase-Init; set them in sysprep, and inherited keys to null")
	}
	if vm.Sysprep != nil && vm.Sysprep.Node().Kind == document.Mapping && c.once(vm.Sysprep.Node()) {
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
		c.Diags.Add(diag.WrongType, vm.CloudInit, "expected a mapping but found %s; write the cloud-config's keys directly, or put text under userData", vm.CloudInit.Kind)
	case vm.CloudInit != nil:
		if c.once(vm.CloudInit) {
			cloudconfig.CheckMapping(vm.CloudInit, c.Diags)
		}
		if len(vm.SSHKeys) > 0 || vm.SSHKeysSecret != "" {
			cloudconfig.CheckDefaultUser(vm.CloudInit, "sshKeys", c.Diags)
		}
	case file != nil && file.Origin != nil && c.once(file.Node()):
		cloudconfig.CheckText(file.Text, file.Origin, file.Node(), c.Diags)
	case vm.UserData != "" && c.once(vm.At("userData")):
		cloudconfig.CheckText([]byte(vm.UserData), nil, vm.At("userData"), c.Diags)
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
	if file == nil || file.Origin == nil {
		return
	}
	if line, ok := isXML(answerText(file)); !ok {
		c.Diags.Add(diag.InvalidSysprep, file.Node(), "%s is not well-formed XML in UTF-8 at line %d; correct it", file.Path, line)
	}
	if valid.HasAnswerPassword(string(file.Text)) {
		c.Diags.Add(diag.LiteralSecret, file.Node(), "%s holds a password, and base64 is not encryption; keep the file in a Secret and name it in sysprep.secret", file.Path)
	}
}

func isXML(text []byte) (line int, ok bool) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	for {
		token, err := decoder.Token()
		if err != nil {
			line, _ = decoder.InputPos()
			return line, ok && errors.Is(err, io.EOF)
		}
		_, isElement := token.(xml.StartElement)
		ok = ok || isElement
	}
}
