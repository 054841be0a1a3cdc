package platform_test

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/platform"
)

func TestNormaliseKeepsOnlyWhatMeansSomething(t *testing.T) {
	type fields = map[string]any
	value := fields{
		"zone": int64(1), "VMSIZE": "a", "publicIP": false, "subnet": "", "natRule": int64(0), "newer": "",
		"spotVMOptions": fields{}, "diagnostics": fields{}, "dataDisks": []any{fields{"lun": int64(0), "nameSuffix": "a"}},
		"osDisk":   fields{"diskSettings": fields{}, "managedDisk": fields{"securityProfile": fields{"diskEncryptionSet": fields{}}}},
		"metadata": fields{"creationTimestamp": nil}, "tags": fields{"empty": "", "number": int64(2)},
	}
	(&platform.ProviderSpec{Type: reflect.TypeFor[machinev1.AzureMachineProviderSpec]()}).Normalise(value)
	want := fields{
		"zone": "1", "vmSize": "a", "natRule": int64(0), "newer": "", "spotVMOptions": fields{},
		"dataDisks": []any{fields{"nameSuffix": "a"}}, "tags": fields{"empty": "", "number": "2"},
	}
	if diff := cmp.Diff(want, value); diff != "" {
		t.Error(diff)
	}
}
