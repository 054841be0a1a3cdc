package argocd

import (
	"io/fs"
	"net/url"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// scpLike is git's short form of an SSH URL.
var scpLike = lazy.Regexp(`^[\w.-]+@[\w.-]+:\S+$`)

// Check reports gitops settings that Argo CD could not sync.
func Check(s spec.Spec) {
	head, g := s.Head(), s.Shared().GitOps
	if g == nil {
		return
	}
	diags := head.Diags
	checkRepository(g, diags)
	valid.Label(diags, g.At("namespace"), g.Namespace)
	valid.Subdomain(diags, g.At("project"), g.Project)
	if g.Has("name") {
		valid.Subdomain(diags, g.At("name"), g.Name)
	}
	if server, err := url.Parse(g.Server); err != nil || server.Host == "" || !strings.HasPrefix(server.Scheme, "http") {
		diags.Add(diag.InvalidGitOps, g.At("server"), "this is not an API server's URL; write one such as https://api.example.com:6443")
	}
	if g.Has("path") && (!fs.ValidPath(g.Path) || strings.ContainsAny(g.Path, "\\:\n") || strings.Contains("/"+g.Path+"/", "/.git/")) {
		diags.Add(diag.InvalidGitOps, g.At("path"), "%q is not a folder inside the repository; write a relative path with slashes, such as rendered/%s",
			g.Path, head.Metadata.Name)
	}
	switch {
	case g.Delivery != spec.DeliveryPlugin:
	case !g.Has("path"):
		diags.Add(diag.MissingField, g.At("path"), "delivery: plugin needs path; write the spec's folder, relative to the repository")
	case head.RepoDir != "" && head.RepoDir != g.Path:
		diags.Add(diag.PluginPath, g.At("path"), "the plugin would look for %s in %s; write %s", head.File, g.Path, head.RepoDir)
	}
}

// checkRepository never quotes the URL, which may hold a token.
func checkRepository(g *spec.GitOps, diags *diag.List) {
	at := g.At("repoURL")
	repository, err := url.Parse(g.RepoURL)
	switch {
	case g.RepoURL == "":
		diags.Add(diag.MissingField, at, "repoURL is required; write the URL of the git repository that Argo CD reads")
	case scpLike().MatchString(g.RepoURL):
	case err != nil || !strings.Contains(g.RepoURL, "://"):
		diags.Add(diag.InvalidGitOps, at, "this is not a git URL; write https://host/repo.git or git@host:repo.git")
	default:
		// A user name as long as this is a token.
		if _, hasPassword := repository.User.Password(); hasPassword || len(repository.User.Username()) >= 20 {
			diags.Add(diag.LiteralSecret, at, "the URL holds a password or token, which every Application would show; give it to Argo CD as a repository Secret")
		}
	}
}

// The name becomes a label value under Argo CD's label tracking.
const maxApplicationName = 63

// maxObjects is a judgement, not a limit of Argo CD's: an Application's status lists every object, and is rewritten on each change.
const maxObjects = 1000

// CheckApplications reports Applications that came out too long in name, too large or, unless the build was partial, empty.
func CheckApplications(b *bundle.Bundle, g *spec.GitOps, isPartial bool, diags *diag.List) {
	if g == nil {
		return
	}
	sizes, largest, longest := map[string]int{}, 0, ""
	for _, o := range b.Objects {
		if o.Role == bundle.Resource {
			sizes[o.Child]++
			largest = max(largest, sizes[o.Child])
		} else if name := o.Body.GetName(); len(name) > len(longest) {
			longest = name
		}
	}
	if len(longest) > maxApplicationName {
		diags.Add(diag.InvalidName, g.At("name"), "the Application name %q is over %d characters; set a shorter gitops.name", longest, maxApplicationName)
	}
	if largest == 0 && !isPartial && !diags.HasErrors() {
		diags.Add(diag.NothingToDeliver, g, "there are no objects, so the root Application would fail and prune nothing; to remove what it delivered, delete that Application")
	}
	if largest > maxObjects {
		advice := "set layout: per-vm"
		if g.Layout == spec.LayoutPerVM {
			advice = "split the largest entry of vms, since per-vm gives each entry one Application"
		}
		diags.Add(diag.TooManyObjects, g.At("layout"), "one Application would hold %d objects, over the advised %d; %s", largest, maxObjects, advice)
	}
}
