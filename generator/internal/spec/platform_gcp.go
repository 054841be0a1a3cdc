package spec

import "virtwave.dev/virtwave/generator/internal/document"

// GCP is a cluster's place in Google's cloud.
type GCP struct {
	document.Source
	// The project's id.
	Project string `json:"project" required:"true"`
	// The region, such as us-central1.
	Region string `json:"region" required:"true"`
	// The zones that machines spread over, such as us-central1-a.
	Zones []string `json:"zones,omitempty"`
	// An existing VPC network. An install needs both subnets with it. Default <infraID>-network.
	Network string `json:"network,omitempty"`
	// The host project of that network, if it is a shared VPC. The cluster then gets the installer's own credentials.
	NetworkProject string `json:"networkProject,omitempty"`
	// Its subnet for the control plane.
	ControlPlaneSubnet string `json:"controlPlaneSubnet,omitempty"`
	// Its subnet for workers and pools. Default <infraID>-worker-subnet.
	ComputeSubnet string `json:"computeSubnet,omitempty"`
	// The e-mail address of an existing service account for workers and pools. Default: the one that the installer makes.
	ServiceAccount string `json:"serviceAccount,omitempty"`
	// Labels for what the installer and the pools create. They are not network tags.
	Tags map[string]string `json:"tags,omitempty"`
	// The id that the installer gave the cluster. Only MachineSets need it.
	InfraID string `json:"infraID,omitempty"`
	// The CoreOS image of the Linux pools, as projects/rhcos-cloud/global/images/NAME. Only MachineSets need it.
	Image string `json:"image,omitempty"`
}
