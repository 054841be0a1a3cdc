package workload

import (
	"path"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func sysprepSource(m spec.Machine) kubevirtv1.VolumeSource {
	secret := m.Sysprep.Secret
	if m.Sysprep.File != nil {
		secret = spec.SysprepSecretOf(m.Name)
	}
	return kubevirtv1.VolumeSource{Sysprep: &kubevirtv1.SysprepSource{Secret: reference(secret), ConfigMap: reference(m.Sysprep.ConfigMap)}}
}

func answerFile(file *document.File) map[string][]byte {
	key := "autounattend.xml"
	if strings.EqualFold(path.Base(file.Path), "unattend.xml") {
		key = "unattend.xml"
	}
	return map[string][]byte{key: answerText(file)}
}

var declaresUTF16 = lazy.Regexp(`(?i)^(<\?xml[^>]*encoding=["'])utf-16`)

// answerText corrects the declaration of a file that was UTF-16 until it was read.
func answerText(file *document.File) []byte {
	return declaresUTF16().ReplaceAll(file.Text, []byte("${1}utf-8"))
}
