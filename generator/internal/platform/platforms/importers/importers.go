// Package importers lists how each platform is imported. It is apart from package platforms because an import
// renders its drafts, so it comes after the stages that use that package.
package importers

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/agent/agentimport"
	"virtwave.dev/virtwave/generator/internal/platform/aws/awsimport"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
)

// Provisioned are the platforms whose machines the installer makes, and which so have MachineSets.
var Provisioned = []*draft.Importer{&awsimport.Importer}

// Fallback reads any other cluster. What it has no field for becomes a patch.
var Fallback = &agentimport.Importer

// Among returns the importer of the provisioned platform that has a mapping among the fields, or nil.
func Among(fields draft.Fields) *draft.Importer {
	for _, importer := range Provisioned {
		if draft.Map(fields, importer.Key) != nil {
			return importer
		}
	}
	return nil
}

// OfProviderSpec returns the importer of the MachineSets whose providerSpec has that kind, or nil.
func OfProviderSpec(kind string) *draft.Importer {
	for _, provider := range platforms.All {
		if provider.ProviderSpec == nil || provider.ProviderSpec.Kind != kind {
			continue
		}
		for _, importer := range Provisioned {
			if slices.Contains(provider.Keys, importer.Key) {
				return importer
			}
		}
	}
	return nil
}
