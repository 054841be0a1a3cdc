package cluster

import (
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// listing is where and how OLM installs an operator. An empty catalog is redhat-operators, and an empty channel stable.
type listing struct {
	pkg, namespace, catalog string
	// channel has <version> replaced by the cluster's.
	channel       string
	allNamespaces bool
	// monitored has the cluster's own Prometheus scrape the namespace.
	monitored bool
	// needsNamespace is set where it works in no other.
	needsNamespace bool
}

// product is an operator that virtwave knows by a short name.
type product struct {
	listing
	// okd replaces the listing on OKD. Without it, the user must name a catalog there.
	okd *listing
	// needs is another product that is installed with this one.
	needs string
	// ownFields are the fields of an Operator that only this product reads.
	ownFields []string
	// operands builds what starts the operator's work. The user's spec merges into the first.
	operands func(*spec.Cluster, installation) []kube.Body
}

const nfdKey = "nfd"

// products is the operator table. To add an operator, add an entry, and a function in operands.go if it has an operand.
var products = map[string]product{
	spec.OperatorVirtualization: {
		listing:  listing{pkg: "kubevirt-hyperconverged", namespace: "openshift-cnv", monitored: true, needsNamespace: true},
		okd:      &listing{pkg: "community-kubevirt-hyperconverged", namespace: "kubevirt-hyperconverged", catalog: "community-operators", allNamespaces: true},
		operands: hyperConverged,
	},
	spec.OperatorODF: {
		listing:  listing{pkg: "odf-operator", namespace: "openshift-storage", channel: "stable-<version>", monitored: true},
		operands: storageCluster, ownFields: []string{"size", "storageClass"},
	},
	spec.OperatorGPU: {
		listing:  listing{pkg: "gpu-operator-certified", namespace: "nvidia-gpu-operator", catalog: "certified-operators", monitored: true},
		operands: clusterPolicy, needs: nfdKey,
	},
	nfdKey: {
		listing:  listing{pkg: "nfd", namespace: "openshift-nfd", monitored: true},
		operands: nodeFeatureDiscovery,
	},
	spec.OperatorWindows: {
		listing: listing{pkg: "windows-machine-config-operator", namespace: "openshift-windows-machine-config-operator", monitored: true},
	},
	spec.OperatorEFS: {
		listing:  listing{pkg: "aws-efs-csi-driver-operator", namespace: csiNamespace, allNamespaces: true},
		operands: efsDriver, ownFields: []string{"fileSystemId"},
	},
	spec.OperatorNMState: {
		listing:  listing{pkg: "kubernetes-nmstate-operator", namespace: "openshift-nmstate"},
		operands: nmState,
	},
}

// gitOps is not among the products, because Argo CD cannot be the one to install itself.
var gitOps = product{
	listing: listing{pkg: "openshift-gitops-operator", namespace: "openshift-gitops-operator", channel: "latest", allNamespaces: true, monitored: true},
	okd:     &listing{pkg: "gitops-operator", namespace: "openshift-gitops-operator", catalog: "okderators", channel: "alpha", allNamespaces: true},
}

const csiNamespace = "openshift-cluster-csi-drivers"

// existingNamespaces come with every cluster. The value says whether an OperatorGroup does too.
var existingNamespaces = map[string]bool{"openshift-operators": true, "openshift-monitoring": true, csiNamespace: false, "default": false, "kube-system": false}
