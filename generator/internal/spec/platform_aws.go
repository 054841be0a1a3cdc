package spec

import "virtwave.dev/virtwave/generator/internal/document"

// AWS is a cluster's place in Amazon's cloud.
type AWS struct {
	document.Source
	// The region, such as us-east-2.
	Region string `json:"region" required:"true"`
	// The availability zones that machines spread over.
	Zones []string `json:"zones,omitempty"`
	// The id that the installer gave the cluster. Only MachineSets need it.
	InfraID string `json:"infraID,omitempty"`
	// The CoreOS image of the Linux pools. Only MachineSets need it.
	AMI string `json:"ami,omitempty"`
	// The subnets of an existing VPC: ids by zone, or a list of ids.
	Subnets Subnets `json:"subnets,omitzero"`
	// Ids of existing security groups that machines join, beside the installer's own.
	SecurityGroups []string `json:"securityGroups,omitempty"`
	// Tags for what the installer and the pools create.
	Tags map[string]string `json:"tags,omitempty"`
}

// WorkerProfile is the IAM instance profile that the installer makes for workers.
func (a *AWS) WorkerProfile() string { return a.InfraID + "-worker-profile" }

// OwnerTag is the tag by which the cluster knows its own machines.
func (a *AWS) OwnerTag() string { return "kubernetes.io/cluster/" + a.InfraID }

// Subnets may be written as a list of ids, or by zone with each zone's private subnet first.
type Subnets struct {
	List   document.OneOrMore            `json:"-" form:"list"`
	ByZone map[string]document.OneOrMore `json:"-" form:"map"`
}
