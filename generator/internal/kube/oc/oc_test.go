package oc

import (
	"testing"

	"virtwave.dev/virtwave/generator/internal/kube"
)

func TestCommands(t *testing.T) {
	shop := kube.ID{Namespace: "shop"}
	for _, c := range []struct{ got, want string }{
		{Delete(shop.Sibling(kube.DataVolume, "a")), "oc delete datavolume a -n shop"},
		{Delete(shop.Sibling(kube.StorageClass, "fast")), "oc delete storageclass fast"},
		{Delete(shop.Sibling(kube.Application, "a")), "oc delete application.argoproj.io a -n shop"},
		{Delete(shop.Sibling(kube.Secret, "a b; $c")), "oc delete secret 'a b; $c' -n shop"},
		{
			Release(shop.Sibling(kube.Claim, "a")),
			`oc patch persistentvolumeclaim a -n shop --type merge -p '{"metadata":{"ownerReferences":null}}'`,
		},
	} {
		if c.got != c.want {
			t.Errorf("got  %s\nwant %s", c.got, c.want)
		}
	}
}
