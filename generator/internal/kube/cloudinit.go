package kube

import (
	"encoding/base64"
	"strings"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
)

// The two things that a cloud-init volume carries, by the names of its fields.
const (
	UserData    = "userData"
	NetworkData = "networkData"
)

// CloudInitKeys returns the keys of a Secret in which KubeVirt looks for one of them, in order.
func CloudInitKeys(field string) []string { return []string{strings.ToLower(field), field} }

// CloudInitData is the user data or network data of a volume, in whichever way it is given.
type CloudInitData struct {
	Field           string
	Secret          *corev1.LocalObjectReference
	inline, encoded string
}

// CloudInitDataOf returns a volume's user data and network data, or nil if it is of another type.
func CloudInitDataOf(volume kubevirtv1.Volume) []CloudInitData {
	source := CloudInitOf(volume)
	if source == nil {
		return nil
	}
	return []CloudInitData{
		{UserData, source.UserDataSecretRef, source.UserData, source.UserDataBase64},
		{NetworkData, source.NetworkDataSecretRef, source.NetworkData, source.NetworkDataBase64},
	}
}

// Text returns what the guest is given. secret is the one that the data names, or nil.
func (d CloudInitData) Text(secret *corev1.Secret) string {
	if d.Secret == nil {
		decoded, _ := base64.StdEncoding.DecodeString(d.encoded) // KubeVirt refuses what does not decode.
		return d.inline + string(decoded)
	}
	data := SecretData(secret)
	for _, key := range CloudInitKeys(d.Field) {
		if text, ok := data[key]; ok {
			return string(text)
		}
	}
	return ""
}
