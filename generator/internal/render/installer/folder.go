package installer

import (
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/spec/secrets"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Ignored are the files in the folder, now or after the install, that hold credentials or must stay out of git for their size.
var Ignored = []string{
	ConfigFile, "agent-config.yaml", "nodes-config.yaml", "pull-secret*", "secrets.*",
	platform.WorkDir + "/", "auth/", "tls/", "metadata.json",
	".openshift_install*", ".clusterapi_output/", "*.ign", "*.iso", "*.pem",
	".terraform/", "*.tfstate*", "*.tfvars.json",
}

const bootstrapFile = "bootstrap/gitops.yaml"

// Credentials are what the installer's folder holds, and no spec does.
type Credentials struct {
	PullSecret string
	// Secrets are the values of the names that the configs refer to.
	Secrets map[string]string
}

// Folder returns the files around an install, or none if the spec calls for none. The spec must have passed its checks.
// needed are the other files that the spec is read from, relative to its own folder.
func Folder(c *spec.Cluster, documents []*bundle.Document, credentials Credentials, needed []string) ([]platform.File, error) {
	files, err := documentFiles(documents, credentials)
	if err != nil {
		return nil, err
	}
	add := func(path string, content []byte) {
		files = append(files, platform.File{Path: path, Content: content, Mode: platform.Public})
	}
	files = append(files, platforms.Of(c).Files()...)
	// A cluster that another's Argo CD manages needs none of its own.
	if g := c.Spec.GitOps; g != nil && g.Server == kube.InCluster {
		bootstrap, err := gitOpsBootstrap(c)
		if err != nil {
			return nil, err
		}
		add(bootstrapFile, bootstrap)
	}
	if len(files) > 0 {
		add("README.md", readme(c, documents, needed))
	}
	return files, nil
}

func settingsOf(documents []*bundle.Document) map[string]platform.Setting {
	byKind := map[string]platform.Setting{}
	for _, document := range documents {
		value, _ := yamlout.Plain(document.Value) // Its file has been written from the same.
		byKind[document.Kind] = platform.NewSetting(value, nil)
	}
	return byKind
}

func gitOpsBootstrap(c *spec.Cluster) ([]byte, error) {
	var stream []byte
	for _, body := range cluster.GitOpsBootstrap(c) {
		text, err := yamlout.Marshal(body)
		if err != nil {
			return nil, err
		}
		stream = append(append(stream, "---\n"...), text...)
	}
	return stream, nil
}

func documentFiles(documents []*bundle.Document, credentials Credentials) (files []platform.File, err error) {
	for _, document := range documents {
		value, err := forFolder(document)
		if err != nil {
			return nil, err
		}
		file := platform.File{Path: document.File, Mode: platform.Private}
		if document.Kind == kindNetwork && secrets.Uses(value) == nil {
			file.Mode = platform.Public
		}
		secrets.Fill(value, credentials.Secrets)
		if document.Kind == kindInstallConfig {
			value.(map[string]any)["pullSecret"] = credentials.PullSecret
		}
		if file.Content, err = yamlout.Marshal(value); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
