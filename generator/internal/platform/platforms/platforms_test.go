package platforms_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func TestEveryEntryOfTheSpecHasOnePlatform(t *testing.T) {
	want := slices.Sorted(slices.Values(document.ShapeOf(reflect.TypeFor[spec.Platform]()).Keys()))
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(platforms.Keys()))); diff != "" {
		t.Errorf("the fields of spec.Platform (-) and the keys in platforms.All (+) differ:\n%s", diff)
	}
}

func TestEveryEntryLeadsToItsPlatform(t *testing.T) {
	for _, field := range document.ShapeOf(reflect.TypeFor[spec.Platform]()).Fields {
		c := &spec.Cluster{}
		reflect.ValueOf(&c.Spec.Platform).Elem().FieldByIndex(field.Index).Set(reflect.New(field.Type.Elem()))
		definition := platforms.DefinitionOf(c)
		if !slices.Contains(definition.Keys, field.Key) {
			t.Errorf("%s leads to the platform of %v", field.Key, definition.Keys)
		}
		if (platforms.Of(c).MachineSets() != nil) != (definition.ProviderSpec != nil) {
			t.Errorf("%s must have both MachineSets and a ProviderSpec, or neither", field.Key)
		}
	}
}

func TestLoaderCannotSkipThePlatforms(t *testing.T) {
	defer func() {
		if said, _ := recover().(string); !strings.Contains(said, "platforms.NewLoader") {
			t.Errorf("a bare Loader says %q", said)
		}
	}()
	(&spec.Loader{Diags: &diag.List{}}).Paths(nil)
}

func TestZoneOf(t *testing.T) {
	for kind, want := range map[string]string{"AWSMachineProviderConfig": "us-east-2a", "Unheard": ""} {
		set := map[string]any{"kind": kind, "placement": map[string]any{"availabilityZone": "us-east-2a"}}
		for _, key := range []string{"value", "providerSpec", "spec", "template", "spec"} {
			set = map[string]any{key: set}
		}
		if got := platforms.ZoneOf(set); got != want {
			t.Errorf("%s: the zone is %q, not %q", kind, got, want)
		}
	}
}
