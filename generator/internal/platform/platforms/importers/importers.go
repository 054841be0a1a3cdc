// Package importers lists how each platform is imported. It is apart from package platforms because an import
// renders its drafts, so it comes after the stages that use that package.
package importers

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/agent/agentimport"
	"virtwave.dev/virtwave/generator/internal/platform/aws/awsimport"
	"virtwave.dev/virtwave/generator/internal/platform/azure/azureimport"
	"virtwave.dev/virtwave/generator/internal/platform/gcp/gcpimport"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/platform/vsphere/vsphereimport"
)

// Provisioned are the platforms whose machines the installer makes, and which so have MachineSets.
var Provisioned = []*draft.Importer{&awsimport.Importer, &azureimport.Importer, &gcpimport.Importer, &vsphereimport.Importer}

// Fallback reads any other cluster. What it has no field for becomes a patch.
var Fallback = &agentimport.Importer

// Among returns the importer of the provisioned platform whose key is among the fields, or nil.
func Among(fields draft.Fields) *draft.Importer {
	for _, importer := range Provisioned {
		if fields[importer.Key] != nil {
			return importer
		}
	}
	return nil
}

// OfProviderSpec returns the importer of the MachineSets whose providerSpec has that kind, or nil.
func OfProviderSpec(kind string) *draft.Importer {
	for _, definition := range platforms.All {
		if definition.ProviderSpec == nil || definition.ProviderSpec.Kind != kind {
			continue
		}
		for _, importer := range Provisioned {
			if slices.Contains(definition.Keys, importer.Key) {
				return importer
			}
		}
	}
	return nil
}
