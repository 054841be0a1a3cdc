package installer

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
)

func (c *checker) checkProxy() {
	if c.Proxy == nil {
		return
	}
	at := c.At("proxy")
	if c.Proxy.HTTPProxy == "" && c.Proxy.HTTPSProxy == "" {
		c.Diags.Add(diag.InvalidProxy, at, "no proxy is named; add httpProxy or httpsProxy")
	}
	c.checkProxyURL(c.Proxy.HTTPProxy, platform.LongForm(at, "httpProxy"), "http")
	if c.Proxy.URL == "" {
		c.checkProxyURL(c.Proxy.HTTPSProxy, at.At("httpsProxy"), "http", "https")
	}
	isAlone := len(splitAtCommas(strings.Join(c.Proxy.NoProxy, ","))) == 1
	for i, text := range c.Proxy.NoProxy {
		for _, entry := range splitAtCommas(text) {
			c.checkNoProxy(entry, isAlone, at.At("noProxy").Item(i))
		}
	}
}

// checkProxyURL never quotes the URL, which may hold a password.
func (c *checker) checkProxyURL(text string, at *document.Node, schemes ...string) {
	if text == "" {
		return
	}
	parsed, err := url.Parse(text)
	if err != nil || !slices.Contains(schemes, parsed.Scheme) || parsed.Hostname() == "" {
		c.Diags.Add(diag.InvalidProxy, at, "this is not an %s URL; write one such as http://proxy.example.com:3128", strings.Join(schemes, " or "))
		return
	}
	if _, hasPassword := parsed.User.Password(); hasPassword {
		c.Diags.Add(diag.LiteralSecret, at, "this URL holds a password, which install-config.yaml takes into git; keep the repository private, or allow the nodes by address")
	}
	for _, address := range platform.ParseAddresses(parsed.Hostname()) {
		for _, cidr := range slices.Concat(c.Network.Cluster, c.Network.Service) {
			if inner, err := netip.ParsePrefix(cidr); err == nil && inner.Contains(address) {
				c.Diags.Add(diag.InvalidProxy, at, "the proxy's address is inside the cluster's own network %s, so pods could not reach it; move that network", cidr)
			}
		}
	}
}

func (c *checker) checkNoProxy(entry string, isAlone bool, at *document.Node) {
	_, notCIDR := netip.ParsePrefix(entry)
	switch {
	case entry == "*" && !isAlone:
		c.Diags.Add(diag.InvalidProxy, at, "* bypasses the proxy for everything, and must stand alone; remove it or the other entries")
	case strings.Contains(entry, "@"):
		// It is not quoted, as it may hold a password.
		c.Diags.Add(diag.InvalidProxy, at, "this is a URL; write a domain, address or CIDR, without login, scheme or port")
	case strings.HasPrefix(entry, "*."):
		c.Diags.Add(diag.InvalidProxy, at, "the installer refuses %q; write %s", entry, entry[1:])
	case entry != "*" && notCIDR != nil && (!platform.IsHostOrAddress(strings.TrimPrefix(entry, ".")) || !platform.IsIPv6(entry) && entry != strings.ToLower(entry)):
		c.Diags.Add(diag.InvalidProxy, at, "%q is not a domain, address or CIDR; write one in lower case, without scheme or port", entry)
	}
}

var repositoryForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9.-]*|\[[0-9A-Fa-f:]+\])(:\d+)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$`)
})

func (c *checker) checkMirrors() {
	check := func(repository string, at diag.Locator) {
		if !repositoryForm().MatchString(repository) {
			// It is not quoted, as a URL pasted here may hold a password.
			c.Diags.Add(diag.InvalidMirror, at, "this is not a repository; write one such as registry.example.com:5000/ocp/release, without scheme, tag or digest")
		}
	}
	for i, mirror := range c.Mirrors.List {
		entry := c.At("mirrors").Item(i)
		source, copies := entry.At("source").Location(), entry.At("mirrors")
		if c.Mirrors.BySource != nil {
			copies = c.At("mirrors", mirror.Source)
			source = copies.KeyLocation()
		}
		check(strings.TrimPrefix(mirror.Source, "*."), source)
		if len(mirror.Mirrors) == 0 {
			c.Diags.Add(diag.InvalidMirror, copies, "the source has no mirror; list one")
		}
		for j, repository := range mirror.Mirrors {
			check(repository, copies.Item(j))
		}
	}
}

func (c *checker) checkTrustBundle() {
	file := c.TrustBundleFile
	if file == nil || file.Origin == nil {
		return
	}
	if bytes.Contains(file.Text, []byte("PRIVATE KEY")) {
		c.Diags.Add(diag.InvalidTrustBundle, file, "%q holds a private key; keep only certificates, and replace the key if it was ever committed", file.Path)
		return
	}
	for rest, count := file.Text, 0; count == 0 || len(bytes.TrimSpace(rest)) > 0; count++ {
		var block *pem.Block
		if block, rest = pem.Decode(rest); block == nil {
			problem := "text after its last certificate"
			if count == 0 {
				problem = "no certificate"
			}
			c.Diags.Add(diag.InvalidTrustBundle, file, "%q has %s; keep only whole PEM blocks that start with -----BEGIN CERTIFICATE-----", file.Path, problem)
			return
		}
		if _, err := x509.ParseCertificate(block.Bytes); err != nil {
			c.Diags.Add(diag.InvalidTrustBundle, file, "block %d of %q is not an X.509 certificate; export it again as PEM", count+1, file.Path)
			return
		}
	}
}
