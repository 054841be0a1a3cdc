package installer

import (
	"cmp"

	operatorv1 "github.com/openshift/api/operator/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// What patches call the documents.
var (
	kindInstallConfig = kube.InstallConfig.Kind
	kindAgentConfig   = kube.AgentConfig.Kind
	kindNodesConfig   = kube.NodesConfig.Kind
	kindNetwork       = kube.HybridOverlay.Kind
)

// ConfigFile is the install config, which in the installer's folder holds the pull secret.
const ConfigFile = "install-config.yaml"

// Documents returns what openshift-install and `oc adm node-image` read, less the pull secret.
func Documents(c *spec.Cluster) (documents []*bundle.Document) {
	if c.Spec.Installs() {
		install := platforms.Of(c).Install()
		documents = []*bundle.Document{{Kind: kindInstallConfig, File: ConfigFile, Value: newInstallConfig(c, install)}}
		for _, own := range install.Documents {
			documents = append(documents, &bundle.Document{Kind: own.Kind, File: own.File, Value: own.Value})
		}
	}
	if join := platforms.Of(c).Join(); join != nil {
		own := join.Document()
		documents = append(documents, &bundle.Document{Kind: own.Kind, File: own.File, Value: own.Value, FolderOnly: true})
	}
	if file := overlayFile(c); file != "" {
		overlay := newOverlay(c.Spec.Network.Hybrid, platforms.Of(c).Traits().VXLANPort)
		documents = append(documents, &bundle.Document{Kind: kindNetwork, File: file, Value: overlay, FolderOnly: true})
	}
	return documents
}

// overlayFile is "" for a cluster without the overlay.
func overlayFile(c *spec.Cluster) string {
	if c.Spec.Network.Hybrid == nil || c.Spec.IsService() {
		return ""
	}
	dir := "manifests"
	if c.Spec.Installs() {
		dir = cmp.Or(platforms.Of(c).Traits().ManifestDir, dir)
	}
	return dir + "/cluster-network-03-config.yml"
}

// overlay is the part of operatorv1.Network that Windows needs. The whole type would write empty fields over the installer's.
type overlay struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		DefaultNetwork struct {
			OVNKubernetesConfig struct {
				HybridOverlayConfig operatorv1.HybridOverlayConfig `json:"hybridOverlayConfig"`
			} `json:"ovnKubernetesConfig"`
		} `json:"defaultNetwork"`
	} `json:"spec"`
}

// newOverlay takes 0 for the usual port.
func newOverlay(hybrid *spec.Hybrid, port uint32) *overlay {
	network := &overlay{
		TypeMeta:   metav1.TypeMeta{APIVersion: operatorv1.GroupVersion.String(), Kind: kindNetwork},
		ObjectMeta: metav1.ObjectMeta{Name: "cluster"},
	}
	config := &network.Spec.DefaultNetwork.OVNKubernetesConfig.HybridOverlayConfig
	config.HybridClusterNetwork = []operatorv1.ClusterNetworkEntry{{CIDR: hybrid.CIDR, HostPrefix: uint32(hybrid.HostPrefix)}}
	if port != 0 {
		config.HybridOverlayVXLANPort = &port
	}
	return network
}

// Secret carries the install configs in a stream, which can hold only objects. It is nil if there are none.
func Secret(c *spec.Cluster, b *bundle.Bundle) *bundle.Object {
	at, files, size := c.Spec.At("baseDomain"), map[string]string{}, 0
	for _, document := range b.Configs() {
		text, err := yamlout.Marshal(document.Value)
		if err != nil {
			c.Diags.Add(diag.InvalidObject, at, "%s cannot be written: %s; correct that value", document.File, err)
		}
		files[document.File], size = string(text), size+len(text)
	}
	if len(files) == 0 {
		return nil
	}
	if size > corev1.MaxSecretSize {
		c.Diags.Add(diag.LimitExceeded, at, "the install configs are over the 1 MiB that a Secret can hold; shorten the trust bundle")
	}
	return &bundle.Object{Role: bundle.InstallSecret, Origin: at, Body: &corev1.Secret{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
		ObjectMeta: metav1.ObjectMeta{Name: b.Name + secretSuffix, Annotations: map[string]string{bundle.SpecAnnotation: b.Owner()}},
		StringData: files,
	}}
}
