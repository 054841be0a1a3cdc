package argocd

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
	"sigs.k8s.io/yaml"
)

func TestHealthScripts(t *testing.T) {
	const healthy, progressing, degraded = "Healthy", "Progressing", "Degraded"
	cases := map[string]map[string]string{
		"argoproj.io_Application": {
			`{}`: progressing,
			`status: {sync: {status: Synced}, health: {status: Healthy}}`:     healthy,
			`status: {sync: {status: Unknown}, health: {status: Healthy}}`:    progressing,
			`status: {sync: {status: OutOfSync}, health: {status: Healthy}}`:  progressing,
			`status: {sync: {status: Synced}, health: {status: Progressing}}`: progressing,
			`status: {sync: {status: Synced}, health: {status: Degraded}}`:    degraded,
		},
		"cdi.kubevirt.io_DataVolume": {
			`{}`:                                    progressing,
			`status: {phase: Succeeded}`:            healthy,
			`status: {phase: WaitForFirstConsumer}`: healthy,
			`status: {phase: PendingPopulation}`:    healthy,
			`status: {phase: ImportInProgress}`:     progressing,
			`status: {phase: Failed}`:               degraded,
			`status: {phase: ImportInProgress, conditions: [{type: Running, status: "False", reason: Error}]}`: degraded,
		},
		"kubevirt.io_VirtualMachine": {
			`spec: {runStrategy: RerunOnFailure}`: progressing,
			`spec: {runStrategy: Halted}`:         healthy,
			`spec: {running: false}`:              healthy,
			`{spec: {runStrategy: Manual}, status: {printableStatus: WaitingForVolumeBinding}}`: healthy,
			`{spec: {runStrategy: Manual}, status: {printableStatus: Starting, created: true}}`: progressing,
			`{spec: {runStrategy: RerunOnFailure}, status: {printableStatus: Stopped}}`:         healthy,
			`{spec: {runStrategy: RerunOnFailure}, status: {printableStatus: Provisioning}}`:    progressing,
			`{spec: {runStrategy: Always}, status: {printableStatus: Stopped}}`:                 progressing,
			`status: {created: true, conditions: [{type: Ready, status: "True"}]}`:              healthy,
			`status: {created: true, conditions: [{type: Ready, status: "False"}]}`:             progressing,
			`status: {created: true, conditions: [{type: Paused, status: "True"}]}`:             healthy,
			`status: {printableStatus: ErrorUnschedulable}`:                                     degraded,
		},
		"hco.kubevirt.io_HyperConverged": {
			`{}`: progressing,
			`status: {conditions: [{type: Available, status: "True"}, {type: Progressing, status: "False"}]}`: healthy,
			`status: {conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}]}`:  progressing,
			`status: {conditions: [{type: Available, status: "True"}, {type: Degraded, status: "True"}]}`:     degraded,
		},
		"machine.openshift.io_MachineSet": {
			`{}`:                  progressing,
			`spec: {replicas: 0}`: healthy,
			`{spec: {replicas: 2}, status: {readyReplicas: 1}}`:                             progressing,
			`{spec: {replicas: 2}, status: {readyReplicas: 2}}`:                             healthy,
			`status: {errorMessage: broken}`:                                                degraded,
			`spec: {template: {metadata: {labels: {machine.openshift.io/os-id: Windows}}}}`: healthy,
			`metadata: {annotations: {argocd.argoproj.io/ignore-healthcheck: "true"}}`:      healthy,
		},
	}
	scripts := healthSettings()
	if len(scripts) != len(cases) {
		t.Errorf("%d scripts, but cases for %d", len(scripts), len(cases))
	}
	for kind, objects := range cases {
		for object, want := range objects {
			if got := runHealthScript(t, scripts["resource.customizations.health."+kind], object); got != want {
				t.Errorf("%s with %s is %s, want %s", kind, object, got, want)
			}
		}
	}
}

// runHealthScript uses Argo CD's interpreter, with no library open.
func runHealthScript(t *testing.T, script, object string) string {
	t.Helper()
	fields := map[string]any{"metadata": map[string]any{}}
	if err := yaml.Unmarshal([]byte(object), &fields); err != nil {
		t.Fatal(err)
	}
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	state.SetGlobal("obj", toLua(state, fields))
	if err := state.DoString(script); err != nil {
		t.Fatalf("%s: %v", object, err)
	}
	result := state.Get(-1)
	if message := state.GetField(result, "message"); message.Type() != lua.LTString {
		t.Errorf("%s: the message is %v", object, message)
	}
	return state.GetField(result, "status").String()
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case bool:
		return lua.LBool(value)
	case float64:
		return lua.LNumber(value)
	case []any:
		for _, item := range value {
			table.Append(toLua(state, item))
		}
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, toLua(state, item))
		}
	}
	return table
}
