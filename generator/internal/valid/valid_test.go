package valid

import (
	"net/netip"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
)

var nowhere diag.Location

func TestMAC(t *testing.T) {
	for text, want := range map[string]string{
		"02-AB-00-00-00-01": "02:ab:00:00:00:01", "02ab.0000.0001": "02:ab:00:00:00:01",
		"03:00:00:00:00:01": "", "00:00:00:00:00:00": "", "02:00:00:00:00:00:00:01": "", "": "",
	} {
		var diags diag.List
		if got := MAC(&diags, nowhere, text); got != want || diags.HasErrors() != (want == "") {
			t.Errorf("%q: got %q and %v, want %q", text, got, diags.Sorted(), want)
		}
	}
}

func TestIsHostAddress(t *testing.T) {
	for text, want := range map[string]bool{
		"192.0.2.0/24": false, "192.0.2.255/24": false, "192.0.2.254/24": true, "192.0.2.255/23": true,
		"192.0.2.3/30": false, "192.0.2.0/31": true, "192.0.2.1/32": true, "2001:db8::/64": true,
	} {
		if prefix := netip.MustParsePrefix(text); IsHostAddress(prefix.Addr(), prefix) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}

func TestLabelSaysWhatToType(t *testing.T) {
	for name, want := range map[string]string{
		strings.Repeat("a", 63): "", strings.Repeat("a", 64): "shorten it",
		"-My_App.1": "write my-app-1", "東京": "use lower-case letters, digits and dashes",
	} {
		var diags diag.List
		isValid, got := Label(&diags, nowhere, name), ""
		for _, d := range diags.Sorted() {
			_, got, _ = strings.Cut(d.Message, "; ")
		}
		if got != want || isValid != (want == "") {
			t.Errorf("%q: got %t and %q, want %q", name, isValid, got, want)
		}
	}
}

func TestSSHKeyNeverQuotesItsText(t *testing.T) {
	const body = "AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"
	const key = "ssh-ed25519 " + body
	for text, want := range map[string]string{
		key + " ann@example.com\n": "ssh-ed25519", key + "\n" + key: "", "ssh-rsa " + body: "", body: "",
		"-----BEGIN OPENSSH PRIVATE KEY----- " + body: "",
	} {
		var diags diag.List
		if got := SSHKey(&diags, nowhere, text); got != want || diags.HasErrors() != (want == "") {
			t.Errorf("%q: got %q and %v, want %q", text, got, diags.Sorted(), want)
		}
		for _, d := range diags.Sorted() {
			if strings.Contains(d.Message, body[:8]) {
				t.Errorf("%q is quoted in: %s", text, d.Message)
			}
		}
	}
}

func TestClaimsCollideOnlyWithinAScope(t *testing.T) {
	var diags diag.List
	claims := Claims{}
	for _, c := range []struct{ scope, holder string }{{"lan", "a"}, {"wan", "b"}, {"lan", "c"}} {
		claims.Take(&diags, diag.DuplicateIP, diag.Location{File: c.holder + ".yaml"}, c.scope, "the address", c.holder)
	}
	const want = "c has the address, and so has a (a.yaml); give each its own"
	if got := diags.Sorted(); len(got) != 1 || got[0].Message != want {
		t.Errorf("got %v, want %q", got, want)
	}
}
