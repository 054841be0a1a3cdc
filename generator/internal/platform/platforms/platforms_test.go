package platforms_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/untyped"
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

// withPools has a Cluster for each platform that has MachineSets, with pools that use all that it has.
var withPools = map[string]string{
	"aws": `{region: us-east-2, zones: [us-east-2b], infraID: a, ami: ami-01, tags: {team: a}}
  pools: {all: {instanceType: m6g.metal, spot: true}}`,
	"azure": `{region: eastus, zones: ["2"], infraID: a, image: /image, managedIdentity: a, tags: {team: a}}
  pools: {all: {instanceType: Standard_D8s_v5, spot: true}}`,
	"gcp": `{project: a, region: us-east1, zones: [us-east1-b], infraID: a, image: a, tags: {team: a}}
  pools: {all: {instanceType: n1-standard-4, spot: true, gpus: nvidia-tesla-t4}}`,
	"vsphere": `{server: a, datacenter: a, cluster: a, datastore: a, network: a, infraID: a, template: a}
  pools: {all: {cpu: 4, memory: 16Gi}}`,
}

func forEachProviderSpec(t *testing.T, test func(t *testing.T, described *platform.ProviderSpec, value map[string]any, zone string)) {
	for _, key := range platforms.KeysWithPools() {
		t.Run(key, func(t *testing.T) {
			c := platformtest.Cluster(t, "\n  version: '4.19'\n  platform:\n    "+key+": "+withPools[key])
			pool := c.Spec.AllPools[0]
			zone := pool.Shares[0].Zone
			test(t, platforms.DefinitionOf(c).ProviderSpec, platforms.Of(c).MachineSets().ProviderSpec(pool, zone), zone)
		})
	}
}

func TestAProviderSpecTellsItsPlatformZoneAndImage(t *testing.T) {
	forEachProviderSpec(t, func(t *testing.T, described *platform.ProviderSpec, value map[string]any, zone string) {
		if platforms.ProviderSpecOf(value) != described || described.Zone(value) != zone {
			t.Errorf("%v is taken for another platform's, or to be in %q", value, described.Zone(value))
		}
		if path := described.ImagePath(value); untyped.At(value, path...) == nil {
			t.Errorf("there is no image at %v", path)
		}
	})
}

func TestEveryFieldOfAProviderSpecHasCausesInTheSpec(t *testing.T) {
	constant := []string{"apiVersion", "kind", "metadata", "credentialsSecret", "deviceIndex", "metadataServiceOptions"}
	forEachProviderSpec(t, func(t *testing.T, described *platform.ProviderSpec, value map[string]any, _ string) {
		for field := range value {
			if len(described.Causes[field]) == 0 && !slices.Contains(constant, field) {
				t.Errorf("%s has no cause", field)
			}
		}
		for field, causes := range described.Causes {
			for _, cause := range causes {
				path, isFromRoot := strings.CutPrefix(cause, "/")
				if isFromRoot && !hasField(reflect.TypeFor[spec.Cluster](), path) || !isFromRoot && !hasField(reflect.TypeFor[spec.Pool](), path) {
					t.Errorf("%s is caused by %s, which the spec lacks", field, cause)
				}
			}
		}
	})
}

func TestPoolFieldsAreFieldsOfAPool(t *testing.T) {
	for _, definition := range platforms.All {
		for _, field := range definition.PoolFields {
			if !hasField(reflect.TypeFor[spec.Pool](), field) {
				t.Errorf("%v read %s, which a pool lacks", definition.Keys, field)
			}
		}
		if slices.Contains(definition.PoolFields, "disk.type") != (definition.DiskTypes != nil) {
			t.Errorf("%v must have both disk.type and DiskTypes, or neither", definition.Keys)
		}
	}
}

func hasField(t reflect.Type, path string) bool {
	for key := range strings.SplitSeq(path, ".") {
		field := document.ShapeOf(t).Field(key)
		if field == nil {
			return false
		}
		t = field.Type
	}
	return true
}
