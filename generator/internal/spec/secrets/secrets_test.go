package secrets_test

import (
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/spec/secrets"
)

func TestAValueArrivesAsItIs(t *testing.T) {
	pieces := []string{"a", " ", "@", ":", "/", "%", "%41", "+", "#", "?", "é", "\\", "$1", secrets.Reference("other")}
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var value string
		for range 1 + random.IntN(5) {
			value += pieces[random.IntN(len(pieces))]
		}
		config := map[string]any{"password": "${secrets.a}", "hosts": []any{"http://${secrets.a}:${secrets.a}@example.com:80/x"}}
		secrets.Fill(config, map[string]string{"a": value, "other": "wrong"})
		parsed, err := url.Parse(config["hosts"].([]any)[0].(string))
		if err != nil {
			t.Fatalf("%q: %v", value, err)
		}
		password, _ := parsed.User.Password()
		if config["password"] != value || password != value || parsed.User.Username() != value || parsed.Host != "example.com:80" {
			t.Fatalf("%q gives %v", value, config)
		}
	}
}

func TestWithhold(t *testing.T) {
	for _, test := range []struct {
		key         string
		value, want any
	}{
		{"password", "HUSH", "X"},
		{"Password", int64(1234), "X"},
		{"password", "", ""},
		{"private-key-password", "HUSH", "X"},
		{"passwd", "HUSH", "X"},
		{"askPassword", true, true},
		{"password", "HUSH${secrets.a}", "X"},
		{"httpProxy", "http://ann:HUSH${secrets.a}@example.com", "http://ann:X@example.com"},
		{"password", "${secrets.a}", "${secrets.a}"},
		{"password", "${secret.a}", "X"},
		{"httpProxy", "http://ann:HUSH@example.com:3128", "http://ann:X@example.com:3128"},
		{"httpsProxy", "http://ann@example.com:HU@/S:H@example.com", "http://ann@example.com:X@example.com"},
		{"httpProxy", "http://ann:/HUSH@example.com", "http://ann:X@example.com"},
		{"httpProxy", "ann:HUSH@example.com", "ann:X@example.com"},
		{"httpProxy", "http://ann@example.com:3128", "http://ann@example.com:3128"},
		{"httpProxy", "http://ann:${secrets.a}@example.com", "http://ann:${secrets.a}@example.com"},
		{"address", "redfish+https://ann:HUSH@192.0.2.1/v1", "redfish+https://ann:X@192.0.2.1/v1"},
		{"clusterOSImage", "https://ann:HUSH@example.com/image@sha256:0", "https://ann:X@example.com/image@sha256:0"},
		{"clusterOSImage", "https://example.com:8443/image@sha256:0", "https://example.com:8443/image@sha256:0"},
		{"sshKey", "ssh-rsa AAAA note:ann@example.com", "ssh-rsa AAAA note:ann@example.com"},
	} {
		holder := map[string]any{test.key: test.value}
		secrets.Withhold(map[string]any{"hosts": []any{holder}}, func([]string, string) string { return "X" })
		if holder[test.key] != test.want {
			t.Errorf("%s: %v becomes %v, not %v", test.key, test.value, holder[test.key], test.want)
		}
	}
}

func TestUsesAreTheFirstOfEachName(t *testing.T) {
	var got []string
	for _, use := range secrets.Uses(map[string]any{"a": []any{"http://x:${secrets.p}@y"}, "b": "${secrets.p} ${secrets.q.r}"}, nil) {
		got = append(got, use.Name+" at "+strings.Join(use.Keys, "."))
		if use.InURL != (use.Name == "p") {
			t.Errorf("%s: InURL is %t", use.Name, use.InURL)
		}
	}
	if diff := cmp.Diff([]string{"p at a.0", "q.r at b"}, got); diff != "" {
		t.Error(diff)
	}
}
