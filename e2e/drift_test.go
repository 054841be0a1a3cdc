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

const (
	inferredVM       = "app: {instancetype: {inferFromVolume: rootdisk}}"
	haltedInferredVM = "app: {instancetype: {inferFromVolume: rootdisk}, runStrategy: Halted}"
)

// infer does to the VM what KubeVirt's webhook does as it is created.
func (s *site) infer() {
	must(s.t, s.patch(virtualMachines, s.name, "app", "spec: {instancetype: {inferFromVolume: null, name: u1.medium}}"))
}

func testInferredInstancetype(s *site) {
	s.deploy(inferredVM)
	s.infer()
	s.change(haltedInferredVM)
	must(s.t, expect("runStrategy", text(s.vm("app"), "spec", "runStrategy"), "Halted"))
	must(s.t, expect("the inferred name", text(s.vm("app"), "spec", "instancetype", "name"), "u1.medium"))
	s.change("app: {instancetype: u1.large}")
	must(s.t, expect("the written name", text(s.vm("app"), "spec", "instancetype", "name"), "u1.large"))
}

func testUnignoredInferenceHangs(s *site) {
	s.render(inferredVM)
	s.tamper("- /spec/instancetype\n", "- /status\n")
	s.start()
	s.converge()
	s.infer()
	s.render(haltedInferredVM)
	s.push()
	s.awaitSyncError(s.name, nameAndInferred)
}
