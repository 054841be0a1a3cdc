package apis

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Application is the part of Argo CD's type that virtwave writes. docs/architecture.md says why it is not imported.
type Application struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              ApplicationSpec `json:"spec"`
}

// ApplicationSpec says what to sync, where to, and how.
type ApplicationSpec struct {
	Project           string             `json:"project"`
	Source            Source             `json:"source"`
	Destination       Destination        `json:"destination"`
	SyncPolicy        SyncPolicy         `json:"syncPolicy"`
	IgnoreDifferences []IgnoreDifference `json:"ignoreDifferences,omitempty"`
}

// Source is a folder in git.
type Source struct {
	RepoURL        string  `json:"repoURL"`
	TargetRevision string  `json:"targetRevision"`
	Path           string  `json:"path"`
	Plugin         *Plugin `json:"plugin,omitempty"`
}

// Plugin calls a config management plugin.
type Plugin struct {
	Name       string      `json:"name"`
	Parameters []Parameter `json:"parameters"`
}

// Parameter is one of a plugin's string parameters.
type Parameter struct {
	Name   string `json:"name"`
	String string `json:"string"`
}

// Destination is a cluster, and the namespace of objects that name none.
type Destination struct {
	Server string `json:"server"`
	// Name stands for the server in an Application that was patched or written by hand.
	Name      string `json:"name,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

// SyncPolicy says when and how to sync.
type SyncPolicy struct {
	Automated   *Automated `json:"automated,omitempty"`
	SyncOptions []string   `json:"syncOptions,omitempty"`
	Retry       Retry      `json:"retry"`
}

// Automated turns on syncing without a person.
type Automated struct {
	Prune    bool `json:"prune"`
	SelfHeal bool `json:"selfHeal"`
}

// Retry repeats a failed sync.
type Retry struct {
	Limit   int64   `json:"limit"`
	Backoff Backoff `json:"backoff"`
}

// Backoff spaces retries.
type Backoff struct {
	Duration    string `json:"duration"`
	Factor      int64  `json:"factor"`
	MaxDuration string `json:"maxDuration"`
}

// IgnoreDifference names fields that may differ from git.
type IgnoreDifference struct {
	Group        string   `json:"group,omitempty"`
	Kind         string   `json:"kind"`
	Name         string   `json:"name,omitempty"`
	JSONPointers []string `json:"jsonPointers"`
}

// ArgoCDSpec is the part of the GitOps operator's ArgoCD resource that virtwave writes.
type ArgoCDSpec struct {
	// ExtraConfig is copied to argocd-cm. Being a map, it merges with the user's own entries,
	// where the list resourceHealthChecks would replace them.
	ExtraConfig map[string]string `json:"extraConfig"`
}
