package kube

import "testing"

func TestIdentity(t *testing.T) {
	for _, c := range []struct {
		a, b   string
		isSame bool
	}{
		{vm, "apiVersion: kubevirt.io/v1alpha3, kind: VirtualMachine", true},
		{"apiVersion: v1, kind: Service", "apiVersion: serving.knative.dev/v1, kind: Service", false},
		{"apiVersion: v1, kind: PersistentVolumeClaim", dataVolume, true},
		{"apiVersion: v1, kind: Namespace", "apiVersion: project.openshift.io/v1, kind: Project", true},
	} {
		if a, b := IDOf(object(t, c.a)).Underlying(), IDOf(object(t, c.b)).Underlying(); (a == b) != c.isSame {
			t.Errorf("%s and %s: being the same is %t", c.a, c.b, a == b)
		}
	}
	if id := IDOf(object(t, "apiVersion: v1, kind: PersistentVolume")); id.Namespace != "" {
		t.Errorf("a kind without namespaces is in %q", id.Namespace)
	}
}

func TestClustersDifferOnlyByWhatIsKnown(t *testing.T) {
	lab := Cluster{Name: "lab", Server: InCluster}
	for other, want := range map[Cluster]bool{
		{}: true, {Name: "lab"}: true, {Server: InCluster}: true,
		{Name: "prod", Server: InCluster}: false, {Name: "lab", Server: "https://example.com"}: false,
	} {
		if lab.MayBe(other) != want || other.MayBe(lab) != want {
			t.Errorf("%#v: want %t", other, want)
		}
	}
}

func TestCanonicalServer(t *testing.T) {
	for server, want := range map[string]string{
		"https://ann:token@API.example.com:443/": "https://api.example.com",
		"https://example.com:6443/Path//":        "https://example.com:6443/Path",
		"http://example.com:443":                 "http://example.com:443",
		"In-Cluster/":                            "In-Cluster/",
	} {
		if got := CanonicalServer(server); got != want {
			t.Errorf("%s: got %s, want %s", server, got, want)
		}
	}
}
