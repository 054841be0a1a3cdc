package installer

import (
	"bytes"
	"io/fs"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Ignored are the files in the folder, now or after the install, that hold credentials or must stay out of git for their size.
var Ignored = []string{
	"install-config.yaml", "agent-config.yaml", "pull-secret*", workDir + "/", "auth/", "tls/", "metadata.json", ".openshift_install*",
	".clusterapi_output/", "*.ign", "*.iso", "*.pem", ".terraform/", "*.tfstate*", "*.tfvars.json",
}

const (
	public     fs.FileMode = 0o644
	private    fs.FileMode = 0o600
	executable fs.FileMode = 0o755

	bootstrapFile  = "bootstrap/gitops.yaml"
	rosaScriptFile = "rosa/machinepools.sh"
	terraformFile  = "terraform/main.tf"
)

// Folder returns the files around an install, or none if the spec calls for none. The spec must have passed its checks.
func Folder(c *spec.Cluster, documents []*bundle.Document, pullSecret string) ([]output.File, error) {
	files, err := documentFiles(documents, pullSecret)
	if err != nil {
		return nil, err
	}
	add := func(path string, content []byte) {
		files = append(files, output.File{Path: path, Content: content, Mode: public})
	}
	if s := &c.Spec; s.Installs() && s.Platform.UsesAgent() {
		if s.Platform.Libvirt != nil {
			add(terraformFile, libvirtTerraform(c))
		}
		records := newRecords(c)
		add("dns/dnsmasq.conf", records.dnsmasq())
		add("dns/zone.db", records.zone())
	}
	if c.Spec.IsROSA() && len(c.Spec.AllPools) > 0 {
		files = append(files, output.File{Path: rosaScriptFile, Content: cluster.ROSAScript(c), Mode: executable})
		add(terraformFile, cluster.ROSATerraform(c))
	}
	// A cluster that another's Argo CD manages needs none of its own.
	if g := c.Spec.GitOps; g != nil && g.Server == kube.InCluster {
		bootstrap, err := gitOpsBootstrap(c)
		if err != nil {
			return nil, err
		}
		add(bootstrapFile, bootstrap)
	}
	if len(files) > 0 {
		add("README.md", readme(c))
	}
	return files, nil
}

func gitOpsBootstrap(c *spec.Cluster) ([]byte, error) {
	var objects []*bundle.Object
	for _, body := range cluster.GitOpsBootstrap(c) {
		objects = append(objects, &bundle.Object{Body: body})
	}
	var stream bytes.Buffer
	err := output.Stream(&stream, objects, nil)
	return stream.Bytes(), err
}

func documentFiles(documents []*bundle.Document, pullSecret string) (files []output.File, err error) {
	for _, document := range documents {
		file := output.File{Path: document.File, Mode: private}
		if document.FolderOnly {
			file.Mode = public
		}
		value, err := yamlout.Plain(document.Value)
		if err != nil {
			return nil, err
		}
		if document.Kind == kindInstallConfig {
			value.(map[string]any)["pullSecret"] = pullSecret
		}
		if file.Content, err = yamlout.Marshal(value); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
