package oc

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/internal/testtool"
)

// machineAPI plays oc for a MachineSet of two machines, and refuses any other words.
// A deletion leaves the set short of a node until it is waited for. The replacement of $BROKEN never joins.
const machineAPI = `
oc() {
	machineset='machineset.machine.openshift.io app -n openshift-machine-api'
	case "$*" in
	"get machine.machine.openshift.io -n openshift-machine-api -l pool in (app) -o name") printf 'machine/%s\n' a b ;;
	"get $machineset -o jsonpath={.spec.replicas}") printf 2 ;;
	"wait $machineset --timeout=1h --for=jsonpath={.status.readyReplicas}=2") ! grep -qx "machine/$BROKEN" short && : >short ;;
	"delete --ignore-not-found -n openshift-machine-api machine/"?) echo "$5" >>short; echo "$5 $(grep -c . short)" >>deleted ;;
	*) echo "unexpected: $*" >>deleted; return 1 ;;
	esac
}
`

func TestReplaceMachines(t *testing.T) {
	set := kube.ID{GroupKind: kube.MachineSet, Namespace: kube.MachineNamespace, Name: "app"}
	for name, c := range map[string]struct {
		short, broken string
		// deleted has each machine with the number of nodes that are missing once it has gone.
		deleted string
		fails   bool
	}{
		"one at a time":                     {deleted: "machine/a 1\nmachine/b 1\n"},
		"a replacement that never joins":    {broken: "a", deleted: "machine/a 1\n", fails: true},
		"the last replacement is awaited":   {broken: "b", deleted: "machine/a 1\nmachine/b 1\n", fails: true},
		"a node that is missing beforehand": {short: "machine/c\n", broken: "c", fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "short"), []byte(c.short), 0o644); err != nil {
				t.Fatal(err)
			}
			// Someone who pastes the command keeps their shell, whatever becomes of it.
			shell := exec.Command(testtool.Path(t, "sh"), "-c", machineAPI+ReplaceMachines(set, "pool in (app)")+`; echo "status $?"`)
			shell.Dir, shell.Env = dir, append(os.Environ(), "BROKEN="+c.broken)
			output, err := shell.CombinedOutput()
			if status := strings.TrimSpace(string(output)); err != nil || (status == "status 0") == c.fails {
				t.Errorf("got %q, %v", status, err)
			}
			if deleted, _ := os.ReadFile(filepath.Join(dir, "deleted")); string(deleted) != c.deleted {
				t.Errorf("deleted %q, want %q", deleted, c.deleted)
			}
		})
	}
}
