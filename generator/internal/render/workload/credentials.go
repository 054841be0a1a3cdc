package workload

import (
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/spec"
)

func accessCredentials(m spec.Machine) []kubevirtv1.AccessCredential {
	var credentials []kubevirtv1.AccessCredential
	addKeys := func(secret string) {
		credentials = append(credentials, kubevirtv1.AccessCredential{SSHPublicKey: &kubevirtv1.SSHPublicKeyAccessCredential{
			Source:            kubevirtv1.SSHPublicKeyAccessCredentialSource{Secret: &kubevirtv1.AccessCredentialSecretSource{SecretName: secret}},
			PropagationMethod: keysPropagation(m.VM),
		}})
	}
	if len(m.SSHKeys) > 0 {
		addKeys(spec.SSHKeysSecretOf(m.Name))
	}
	if m.SSHKeysSecret != "" {
		addKeys(m.SSHKeysSecret)
	}
	if m.PasswordSecret != "" {
		credentials = append(credentials, kubevirtv1.AccessCredential{UserPassword: &kubevirtv1.UserPasswordAccessCredential{
			Source: kubevirtv1.UserPasswordAccessCredentialSource{Secret: &kubevirtv1.AccessCredentialSecretSource{SecretName: m.PasswordSecret}},
			PropagationMethod: kubevirtv1.UserPasswordAccessCredentialPropagationMethod{
				QemuGuestAgent: &kubevirtv1.QemuGuestAgentUserPasswordAccessCredentialPropagation{},
			},
		}})
	}
	return credentials
}

func keysPropagation(vm *spec.VM) (method kubevirtv1.SSHPublicKeyAccessCredentialPropagationMethod) {
	switch {
	case len(vm.SSHKeysUsers) > 0:
		method.QemuGuestAgent = &kubevirtv1.QemuGuestAgentSSHPublicKeyAccessCredentialPropagation{Users: vm.SSHKeysUsers}
	case vm.CloudInitDisk.Type == spec.ConfigDrive:
		method.ConfigDrive = &kubevirtv1.ConfigDriveSSHPublicKeyAccessCredentialPropagation{}
	default:
		method.NoCloud = &kubevirtv1.NoCloudSSHPublicKeyAccessCredentialPropagation{}
	}
	return method
}
