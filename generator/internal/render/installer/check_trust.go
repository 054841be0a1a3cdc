package installer

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// checkKeys checks the spec's keys even where a patch replaces them, since the Cluster's VMs inherit them.
func (c *checker) checkKeys() {
	setting := c.Config.At("sshKey")
	for i, key := range c.SSHKeys {
		at := c.At("sshKeys").Item(i)
		if keyType := valid.SSHKey(c.Diags, at, key); keyType != "" && !setting.IsPatched() {
			c.takeKey(platform.Key{Line: tidyKey(key), Type: keyType, At: at})
		}
	}
	if setting.IsPatched() {
		c.checkPatchedKeys(setting)
	}
}

// checkPatchedKeys reports by a rule that can be silenced, since an imported config often has a placeholder here.
func (c *checker) checkPatchedKeys(setting platform.Setting) {
	if strings.Contains(setting.Text(), "PRIVATE KEY") {
		valid.SSHKey(c.Diags, setting, setting.Text())
		return
	}
	for line := range strings.Lines(setting.Text()) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		keyType := valid.SSHKey(&diag.List{}, setting, line)
		if keyType == "" {
			c.Diags.Reject(diag.InstallerRefuses, setting, "this is not an OpenSSH public key; paste the whole line of a .pub file")
			return
		}
		c.takeKey(platform.Key{Line: line, Type: keyType, At: setting})
	}
}

// takeKey leaves a key for the platform's checks, unless FIPS mode refuses it.
func (c *checker) takeKey(key platform.Key) {
	if c.FIPS && key.Type != "ssh-rsa" && !strings.HasPrefix(key.Type, "ecdsa-sha2-") {
		c.Diags.Add(diag.FIPSKey, key.At, "FIPS mode does not allow %s keys; make one with `ssh-keygen -t ecdsa`", key.Type)
		return
	}
	c.Keys = append(c.Keys, key)
}

func (c *checker) checkTrustBundle() {
	bundle, file := c.Config.At("additionalTrustBundle"), c.TrustBundleFile
	switch {
	case bundle.Text() == "":
	case bundle.IsPatched():
		c.checkCertificates([]byte(bundle.Text()), "the bundle", bundle)
	case file != nil && file.Origin != nil:
		c.checkCertificates([]byte(bundle.Text()), strconv.Quote(file.Path), file)
	}
}

func (c *checker) checkCertificates(text []byte, name string, at diag.Locator) {
	if bytes.Contains(text, []byte("PRIVATE KEY")) {
		c.Diags.Add(diag.InvalidTrustBundle, at,
			"%s holds a private key; keep only certificates, and replace the key if it was ever committed", name)
		return
	}
	for count := 0; len(text) > 0; count++ {
		var block *pem.Block
		if block, text = pem.Decode(text); block == nil {
			problem := "text after its last certificate"
			if count == 0 {
				problem = "no certificate"
			}
			c.Diags.Add(diag.InvalidTrustBundle, at,
				"%s has %s; keep only whole PEM blocks that start with -----BEGIN CERTIFICATE-----", name, problem)
			return
		}
		if _, err := x509.ParseCertificate(block.Bytes); err != nil {
			c.Diags.Add(diag.InvalidTrustBundle, at,
				"block %d of %s is not an X.509 certificate; export it again as PEM", count+1, name)
			return
		}
	}
}
