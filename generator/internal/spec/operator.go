package spec

import (
	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/document"
)

// The keys of operators that virtwave knows.
const (
	OperatorVirtualization = "virtualization"
	OperatorODF            = "odf"
	OperatorGPU            = "gpu"
	OperatorWindows        = "windows"
	OperatorEFS            = "efs"
	OperatorNMState        = "nmstate"
)

// Operator is one operator installed through OLM.
type Operator struct {
	document.Source
	// Its package in the catalog.
	Package string `json:"package,omitempty"`
	// The channel to follow.
	Channel string `json:"channel,omitempty"`
	// The catalog. Default redhat-operators.
	Catalog string `json:"source,omitempty"`
	// The namespace to install it in. Default for an operator that virtwave does not know: its key.
	Namespace string `json:"namespace,omitempty"`
	// Whether it watches every namespace, or only its own. Default true for an operator that virtwave does not know.
	AllNamespaces *bool `json:"allNamespaces,omitempty"`
	// The IAM role that it assumes, on a cluster with short-lived AWS credentials such as ROSA.
	RoleARN string `json:"roleARN,omitempty"`
	// Whether upgrades wait for a person. Default Automatic.
	Approval string `json:"approval,omitempty" enum:"Automatic,Manual"`
	// Its Subscription's name. Set it to take over one that exists. Default: the package.
	SubscriptionName string `json:"subscriptionName,omitempty"`
	// The name of its namespace's OperatorGroup. Set it to take over one that exists. Default: the namespace.
	OperatorGroupName string `json:"operatorGroupName,omitempty"`
	// Merged into the operand's spec; null removes a default.
	Spec *document.Node `json:"spec,omitempty" schema:"object"`
	// For odf: the size of each of the three devices. Default 512Gi.
	Size resource.Quantity `json:"size,omitzero"`
	// For odf: the class that the devices come from. Default gp3-csi on AWS, else localblock.
	StorageClass string `json:"storageClass,omitempty"`
	// For efs: the file system's id.
	FileSystemID string `json:"fileSystemId,omitempty"`
}
