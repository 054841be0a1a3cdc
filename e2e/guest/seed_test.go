//go:build guest

package guest

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

// seed makes the NoCloud disk as KubeVirt's launcher does at each start (pkg/cloud-init), and returns its path.
func seed(t *testing.T, m machine, source noCloud) string {
	t.Helper()
	metaData, err := json.Marshal(struct {
		InstanceID    string            `json:"instance-id"`
		LocalHostname string            `json:"local-hostname"`
		PublicKeys    map[string]string `json:"public-keys,omitempty"`
	}{m.Domain.Firmware.UUID, cmp.Or(m.Hostname, m.name), publicKeys(t, m)})
	must(t, err)
	files := map[string][]byte{"meta-data": metaData, "user-data": secretValue(t, m, source.SecretRef, "userdata", "userData")}
	if networkData := secretValue(t, m, source.NetworkDataSecretRef, "networkdata", "networkData"); len(networkData) > 0 {
		files["network-config"] = networkData
	}

	folder, iso := t.TempDir(), filepath.Join(t.TempDir(), "seed.iso")
	for name, content := range files {
		must(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}
	run(t, "genisoimage", "-output", iso, "-volid", "cidata", "-joliet", "-rock", folder)
	return iso
}

// secretValue is the value of the first of the keys that the Secret has.
func secretValue(t *testing.T, m machine, secret *reference, keys ...string) []byte {
	t.Helper()
	if secret == nil {
		return nil
	}
	data := m.object(t, "Secret", secret.Name).Data
	return data[find(t, keys[0]+" in Secret "+secret.Name, keys, func(key string) bool { return data[key] != nil })]
}

// publicKeys numbers every value of each Secret that is propagated through NoCloud.
func publicKeys(t *testing.T, m machine) map[string]string {
	t.Helper()
	keys := map[string]string{}
	for _, credential := range m.AccessCredentials {
		if credential.SSHPublicKey.PropagationMethod.NoCloud == nil {
			continue
		}
		data := m.object(t, "Secret", credential.SSHPublicKey.Source.Secret.SecretName).Data
		for _, name := range slices.Sorted(maps.Keys(data)) {
			keys[strconv.Itoa(len(keys))] = string(data[name])
		}
	}
	return keys
}
