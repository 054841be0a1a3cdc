package valid

import (
	"strings"

	"golang.org/x/crypto/ssh"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// SSHKey checks one public key and returns its type, such as ssh-ed25519, or "". It never quotes the text,
// which may be a private key pasted by mistake.
func SSHKey(diags *diag.List, at diag.Locator, text string) string {
	text = strings.TrimSpace(text)
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(text))
	switch {
	case strings.Contains(text, "PRIVATE KEY"):
		diags.Add(diag.InvalidSSHKey, at, "this is a private key; remove it, replace it if it was ever committed, and paste the .pub file's line")
	case strings.ContainsAny(text, "\r\n"):
		diags.Add(diag.InvalidSSHKey, at, "this entry has several lines; give one key an entry, on one line")
	case err != nil || !strings.Contains(text, key.Type()):
		diags.Add(diag.InvalidSSHKey, at, "this is not an OpenSSH public key; paste the whole line of a .pub file")
	default:
		return key.Type()
	}
	return ""
}
