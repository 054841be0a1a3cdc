package argocd

import (
	"os"
	"strings"
	"testing"
	"time"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	lua "github.com/yuin/gopher-lua"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"
	"sigs.k8s.io/yaml"
)

// statusTypes hold the cases to upstream's fields.
var statusTypes = map[string]any{
	"kubevirt.io_VirtualMachine":      &kubevirtv1.VirtualMachineStatus{},
	"cdi.kubevirt.io_DataVolume":      &cdiv1.DataVolumeStatus{},
	"machine.openshift.io_MachineSet": &machinev1.MachineSetStatus{},
}

func TestHealthScripts(t *testing.T) {
	for key, script := range healthSettings() {
		kind := strings.TrimPrefix(key, "resource.customizations.health.")
		for name, object := range healthCases(t, kind) {
			t.Run(kind+"/"+name, func(t *testing.T) {
				if typed := statusTypes[kind]; typed != nil {
					status, _ := yaml.Marshal(object["status"])
					if err := yaml.UnmarshalStrict(status, typed); err != nil {
						t.Errorf("upstream has no such status: %v", err)
					}
				}
				says, _ := object["says"].(string)
				if got, message := runHealthScript(t, script, object); got != object["want"] || !strings.Contains(message, says) {
					t.Errorf("got %s (%s), want %s (%s)", got, message, object["want"], says)
				}
			})
		}
	}
}

// healthCases are objects by name, each with the health to want and a part of what its message says.
// In their files, NOW and EARLIER stand for timestamps. The end-to-end tests read them too.
func healthCases(t *testing.T, kind string) (cases map[string]map[string]any) {
	t.Helper()
	text, err := os.ReadFile("testdata/health/" + kind + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	ago := func(d time.Duration) string { return time.Now().Add(-d).UTC().Format(`"` + time.RFC3339 + `"`) }
	if err := yaml.Unmarshal([]byte(strings.NewReplacer("NOW", ago(0), "EARLIER", ago(time.Hour)).Replace(string(text))), &cases); err != nil {
		t.Fatal(err)
	}
	return cases
}

// runHealthScript uses Argo CD's interpreter, set up as it is there: no string library, and os only through require.
func runHealthScript(t *testing.T, script string, object map[string]any) (status, message string) {
	t.Helper()
	if object["metadata"] == nil {
		object["metadata"] = map[string]any{}
	}
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenPackage(state)
	lua.OpenBase(state)
	lua.OpenOs(state)
	state.SetGlobal("os", lua.LNil)
	state.SetGlobal("obj", toLua(state, object))
	if err := state.DoString(script); err != nil {
		t.Fatal(err)
	}
	result := state.Get(-1)
	said := state.GetField(result, "message")
	if said.Type() != lua.LTString {
		t.Errorf("the message is %v", said)
	}
	return state.GetField(result, "status").String(), said.String()
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case nil:
		return lua.LNil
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
