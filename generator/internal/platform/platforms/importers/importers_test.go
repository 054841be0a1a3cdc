package importers_test

import (
	"testing"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/platform/platforms/importers"
)

func TestEveryPlatformWithMachineSetsIsImported(t *testing.T) {
	for _, definition := range platforms.All {
		if definition.ProviderSpec == nil {
			continue
		}
		importer := importers.OfProviderSpec(definition.ProviderSpec.Kind)
		if importer == nil {
			t.Fatalf("importers.Provisioned has none for %v", definition.Keys)
		}
		if importer.Name == "" || importer.Holds == nil {
			t.Errorf("the importer of %s needs a Name and Holds", importer.Key)
		}
		if importers.Among(draft.Fields{importer.Key: draft.Fields{}}) != importer {
			t.Errorf("an install config for %s does not lead to its importer", importer.Key)
		}
	}
}
