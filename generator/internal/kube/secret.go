package kube

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
)

// SecretData returns what a Secret will hold, once stringData is laid over data. The result must not be changed.
func SecretData(secret *corev1.Secret) map[string][]byte {
	if secret == nil || len(secret.StringData) == 0 {
		return ValueOf(secret).Data
	}
	data := map[string][]byte{}
	maps.Copy(data, secret.Data)
	for key, text := range secret.StringData {
		data[key] = []byte(text)
	}
	return data
}
