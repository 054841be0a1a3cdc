package e2e

// testInjectedMAC plays kubemacpool, which gives each interface an address that git does not know.
func testInjectedMAC(s *site) {
	const mac = "02:00:5e:00:53:01"
	t := s.t
	expectMAC := func(when string) {
		t.Helper()
		must(t, expect("the MAC "+when, text(entries(s.vm("app"), "spec", "template", "spec", "domain", "devices", "interfaces")[0], "macAddress"), mac))
	}
	s.deploy("app: {}", "other: {}")
	must(t, s.patch(virtualMachines, s.name, "app", `[{op: add, path: /spec/template/spec/domain/devices/interfaces/0/macAddress, value: "`+mac+`"}]`))

	// Real drift, made later, is the control: once Argo CD has healed that, it has seen the MAC too.
	must(t, s.patch(virtualMachines, s.name, "other", "spec: {runStrategy: Always}"))
	await(t, "self-heal", func() error {
		return expect("runStrategy", text(s.vm("other"), "spec", "runStrategy"), "RerunOnFailure")
	})
	s.converge()
	expectMAC("after self-heal")

	s.change("app: {}", "other: {memory: 4Gi}")
	expectMAC("after a commit to another VM")

	// Ignoring the MAC in Argo CD's settings would freeze the whole list.
	s.change("app: {networks: {default: {}, lan: {multus: infra/lan}}}", "other: {memory: 4Gi}")
	must(t, expect("the number of interfaces", len(entries(s.vm("app"), "spec", "template", "spec", "domain", "devices", "interfaces")), 2))
}
