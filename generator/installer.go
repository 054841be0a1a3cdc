package generator

import (
	"path/filepath"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/render"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/installer"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/internal/paths"
)

// WriteInstaller writes the folder that openshift-install consumes for the one Cluster in path, and returns the files
// written, relative to dir and with slashes. pullSecretFile is "" for none, or "-" for options.Stdin.
// It deletes nothing, and replaces only files that it wrote for the same Cluster.
func WriteInstaller(dir, path, pullSecretFile string, options Options) ([]string, Diagnostics) {
	var diags diag.List
	written := options.writeInstaller(dir, path, pullSecretFile, &diags)
	if diags.HasErrors() {
		written = nil
	}
	return written, export(&diags)
}

func (o Options) writeInstaller(dir, path, pullSecretFile string, diags *diag.List) (written []string) {
	loader := o.loader(diags)
	var named []string
	loader.Fetch = func(file string) { named = append(named, file) }
	c := onlyCluster(loader.Paths([]string{path}), path, diags)
	if c == nil {
		return nil
	}
	if c.Spec.IsUnmanaged() {
		diags.Add(diag.Conflict, c.Spec.At("managed"), "others run this cluster, so there is nothing to install; remove managed: false")
		return nil
	}
	bundles := render.Specs([]spec.Spec{c}, render.Request{Select: argocd.SelectInstall}, diags)
	credentials := installer.Credentials{
		Secrets:    readSecrets(c, bundles, o.SecretsFile, loader.Stdin, diags),
		PullSecret: readPullSecret(c, dir, pullSecretFile, loader.Stdin, diags),
	}
	if diags.HasErrors() {
		return nil
	}
	files, err := installer.Folder(c, bundles[0].Documents, credentials, besideSpec(c, named))
	reportWrite(err, dir, diags)
	if err == nil && len(files) == 0 {
		diags.Add(diag.MissingField, c.Spec, "this Cluster has nothing to install; add baseDomain, or on ROSA, pools or gitops")
	}
	var folder []output.File
	for _, file := range files {
		folder, written = append(folder, output.File(file)), append(written, file.Path)
	}
	output.WriteFolder(dir, bundles[0], folder, installer.Ignored, diags)
	return written
}

// besideSpec returns what git must hold for a clone to have the files: their paths from the spec's folder, and any symlinks on the way.
func besideSpec(c *spec.Cluster, files []string) (relative []string) {
	own := c.Node().Origin()
	add := func(realPath string) {
		if name, err := filepath.Rel(paths.Real(own.Dir), realPath); err == nil && realPath != paths.Real(own.Name) {
			relative = append(relative, filepath.ToSlash(name))
		}
	}
	for _, file := range files {
		add(paths.Real(file))
		for step := file; step != filepath.Dir(step); step = filepath.Dir(step) {
			link := filepath.Join(paths.Real(filepath.Dir(step)), filepath.Base(step))
			if _, isInside := paths.Within(own.Root, link); isInside && link != paths.Real(step) {
				add(link)
			}
		}
	}
	slices.Sort(relative)
	return slices.Compact(relative)
}

func onlyCluster(specs []spec.Spec, path string, diags *diag.List) *spec.Cluster {
	clusters := slices.DeleteFunc(specs, func(s spec.Spec) bool { _, ok := s.(*spec.Cluster); return !ok })
	if len(clusters) == 1 {
		return clusters[0].(*spec.Cluster)
	}
	if !diags.HasErrors() {
		diags.Add(diag.NoSpec, diag.Location{File: path}, "this holds %d specs of kind Cluster; name a file with exactly one", len(clusters))
	}
	return nil
}
