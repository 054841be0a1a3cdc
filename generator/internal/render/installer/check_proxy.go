package installer

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec/secrets"
)

func (c *checker) checkProxy() {
	proxy, written := c.Config.At("proxy"), c.At("proxy")
	if !proxy.Present() {
		return
	}
	plain, secure := proxy.At("httpProxy"), proxy.At("httpsProxy")
	if plain.Text() == "" && secure.Text() == "" {
		c.Diags.Add(diag.InvalidProxy, proxy.Or(written), "no proxy is named; add httpProxy or httpsProxy")
	}
	plainAt, secureAt := plain.Or(platform.LongForm(written, "httpProxy")), secure.Or(platform.LongForm(written, "httpsProxy"))
	c.checkProxyURL(plain.Text(), plainAt, "http")
	if secureAt != plainAt || secure.Text() != plain.Text() {
		c.checkProxyURL(secure.Text(), secureAt, "http", "https")
	}
	c.checkNoProxy(proxy.At("noProxy"))
}

// checkProxyURL never quotes the URL, which may hold a password.
func (c *checker) checkProxyURL(text string, at *document.Node, schemes ...string) {
	if text == "" || secrets.IsReference(text) {
		return
	}
	parsed, err := url.Parse(secrets.Masked(text))
	if err != nil || !slices.Contains(schemes, parsed.Scheme) || parsed.Hostname() == "" {
		c.Diags.Add(diag.InvalidProxy, at, "this is not an %s URL; write one such as http://proxy.example.com:3128",
			strings.Join(schemes, " or "))
		return
	}
	if secrets.HasPassword("httpProxy", text) {
		c.Diags.Add(diag.LiteralSecret, at, "this URL holds a password, which the spec takes into git; %s", referTo("proxyPassword"))
	}
	join := c.Config.At("networking", "ovnKubernetesConfig", "ipv4", "internalJoinSubnet").Text()
	for _, address := range platform.ParseAddresses(parsed.Hostname()) {
		for _, cidr := range slices.Concat(c.Network.Cluster, c.Network.Service, []string{join}) {
			if inner, err := netip.ParsePrefix(cidr); err == nil && inner.Contains(address) {
				c.Diags.Add(diag.InvalidProxy, at,
					"the proxy's address is inside the cluster's own network %s, so pods could not reach it; move that network", cidr)
			}
		}
	}
}

// checkNoProxy takes the spec's entries as they are tidied, and a patch's as they stand.
func (c *checker) checkNoProxy(list platform.Setting) {
	isAlone := !strings.Contains(list.Text(), ",")
	switch patched := list.Or(nil); {
	case list.Text() == "":
	case patched == nil:
		for i, text := range c.Proxy.NoProxy {
			for _, entry := range noProxyEntries(text) {
				c.checkNoProxyEntry(entry, isAlone, c.At("proxy", "noProxy").Item(i))
			}
		}
	case strings.Contains(list.Text(), " "):
		c.Diags.Add(diag.InvalidProxy, patched, "the installer refuses spaces here; join the entries with commas alone")
	default:
		for entry := range strings.SplitSeq(list.Text(), ",") {
			c.checkNoProxyEntry(strings.TrimSpace(entry), isAlone, patched)
		}
	}
}

func (c *checker) checkNoProxyEntry(entry string, isAlone bool, at *document.Node) {
	_, notCIDR := netip.ParsePrefix(entry)
	isDomain := platform.IsDomain(strings.TrimSuffix(strings.TrimPrefix(entry, "."), "."))
	switch {
	case entry == "*" && !isAlone:
		c.Diags.Add(diag.InvalidProxy, at, "* bypasses the proxy for everything, and must stand alone; remove it or the other entries")
	case strings.Contains(entry, "@"):
		// It is not quoted, as it may hold a password.
		c.Diags.Add(diag.InvalidProxy, at, "this is a URL; write a domain, address or CIDR, without login, scheme or port")
	case strings.HasPrefix(entry, "*."):
		c.Diags.Add(diag.InvalidProxy, at, "the installer refuses %q; write %s", entry, entry[1:])
	case entry == "":
		c.Diags.Add(diag.InvalidProxy, at, "the installer refuses an empty entry; remove the spare comma")
	case entry != "*" && notCIDR != nil && !isDomain && platform.ParseAddresses(entry) == nil:
		c.Diags.Add(diag.InvalidProxy, at,
			"%q is not a domain, address or CIDR; write one in lower case, without scheme or port", entry)
	}
}
