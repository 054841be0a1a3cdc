package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
)

// testPluginRefusals matters because Argo CD takes empty output for success, and would prune by it.
func testPluginRefusals(s *site) {
	s.render("app: {}")
	outside := filepath.Join(s.t.TempDir(), "outside.yaml")
	writeFile(s.t, outside, s.spec("Workload", "  vms: {app: {image: fedora, memory: 2Gi}}"))
	cases := []struct{ name, parameters, message string }{
		{"unknown", "{name: select, string: confgis}", "confgis"},
		{"empty", "{name: select, string: install}", "install"},
		{"target", "{name: target, string: gone}, {name: select, string: resources}", "gone"},
		{"unselected", "{name: spec, string: site.yaml}", "select"},
		{"outside", fmt.Sprintf("{name: spec, string: %q}, {name: select, string: resources}", strings.Repeat("../", 20)+outside[1:]), "outside the repository"},
	}
	s.push()
	for _, c := range cases {
		s.apps = append(s.apps, s.name+"-"+c.name)
		s.apply(s.t, s.handwrittenApplication(s.name+"-"+c.name, "path: specs, plugin: {name: virtwave, parameters: ["+c.parameters+"]}"))
	}
	for _, c := range cases {
		await(s.t, c.name+" to be compared", func() error { return expect("compared", syncStatus(s.child(c.name)) != "", true) })
		_, said, _ := strings.Cut(comparisonError(s.child(c.name)), "exit status 1")
		if !strings.Contains(said, c.message) {
			s.t.Errorf("%s: the plugin said %q, want a failure that mentions %q", c.name, said, c.message)
		}
	}
}

// testPluginAnnouncement asks Argo CD's API what its UI asks to draw an Application's parameters.
func testPluginAnnouncement(s *site) {
	t, port := s.t, newPort()
	s.render("app: {}")
	s.push()
	serve(t, "server", s.as("argocd-server", "KUBECONFIG="+s.login), "argocd", append(s.connectionFlags(), "--insecure", "--disable-auth",
		"--address", loopback, "--port", port, "--metrics-address", loopback, "--metrics-port", newPort())...)
	query := fmt.Sprintf(`{"appName": "new", "appProject": "default",
		"source": {"repoURL": %q, "targetRevision": "main", "path": "specs", "plugin": {"name": "virtwave"}}}`, s.url())
	var details struct {
		Plugin struct{ ParametersAnnouncement []struct{ Name string } }
	}
	await(t, "the source's details", func() error {
		response, err := http.Post("http://"+address(port)+"/api/v1/repositories/"+url.QueryEscape(s.url())+"/appdetails", "application/json", strings.NewReader(query))
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s: %s: %w", response.Status, body, err)
		}
		return json.Unmarshal(body, &details)
	})
	must(t, expect("the announced parameters", fmt.Sprint(details.Plugin.ParametersAnnouncement), "[{spec} {target} {select}]"))
}
