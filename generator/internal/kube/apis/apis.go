// Package apis holds the parts that virtwave writes of OLM's, the autoscaler's and operators' kinds,
// whose own Go modules are unpublished or would multiply the binary's size.
package apis

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Object is a custom resource.
type Object[Spec any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              Spec `json:"spec"`
}

// New makes a custom resource. A cluster-scoped one has no namespace.
func New[Spec any](apiVersion, kind, namespace, name string, spec Spec) *Object[Spec] {
	return &Object[Spec]{metav1.TypeMeta{APIVersion: apiVersion, Kind: kind}, metav1.ObjectMeta{Namespace: namespace, Name: name}, spec}
}

// Switch turns a feature on or off.
type Switch struct {
	Enabled bool `json:"enabled"`
}

// Tolerating lets an operand's pods onto tainted nodes.
type Tolerating struct {
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
}

// OperatorGroupSpec watches every namespace when it is empty.
type OperatorGroupSpec struct {
	TargetNamespaces []string `json:"targetNamespaces,omitempty"`
}

// SubscriptionSpec installs an operator and follows its channel.
type SubscriptionSpec struct {
	Name                string             `json:"name"`
	Channel             string             `json:"channel"`
	Source              string             `json:"source"`
	SourceNamespace     string             `json:"sourceNamespace"`
	InstallPlanApproval string             `json:"installPlanApproval"`
	Config              SubscriptionConfig `json:"config,omitempty"`
}

// SubscriptionConfig changes the operator's own pods.
type SubscriptionConfig struct {
	Env []corev1.EnvVar `json:"env,omitempty"`
}

// CatalogSourceSpec serves an index image.
type CatalogSourceSpec struct {
	SourceType     string `json:"sourceType"`
	Image          string `json:"image"`
	UpdateStrategy struct {
		RegistryPoll struct {
			Interval string `json:"interval"`
		} `json:"registryPoll"`
	} `json:"updateStrategy"`
}

// OperatorHubSpec turns the default catalogs off.
type OperatorHubSpec struct {
	DisableAllDefaultSources bool `json:"disableAllDefaultSources"`
}

// ClusterAutoscalerSpec turns autoscaling on.
type ClusterAutoscalerSpec struct {
	BalanceSimilarNodeGroups bool   `json:"balanceSimilarNodeGroups"`
	ScaleDown                Switch `json:"scaleDown"`
}

// MachineAutoscalerSpec bounds one MachineSet.
type MachineAutoscalerSpec struct {
	MinReplicas    *int        `json:"minReplicas"`
	MaxReplicas    int         `json:"maxReplicas"`
	ScaleTargetRef ScaleTarget `json:"scaleTargetRef"`
}

// NewMachineAutoscaler returns one in its only version.
func NewMachineAutoscaler(namespace, name string, spec MachineAutoscalerSpec) *Object[MachineAutoscalerSpec] {
	return New("autoscaling.openshift.io/v1beta1", "MachineAutoscaler", namespace, name, spec)
}

// ScaleTarget names a MachineSet.
type ScaleTarget struct {
	metav1.TypeMeta `json:",inline"`
	Name            string `json:"name"`
}
