package aws_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/internal/testtool"
)

// awkward is text that a shell or HCL would run or expand if it were not quoted.
const awkward = `it's $(touch ran) ` + "`touch ran`" + ` ${HOME} %{x} "q" \ ; * “é”\`

func rosaCluster(t *testing.T, distribution string) *spec.Cluster {
	t.Helper()
	tag, _ := json.Marshal(awkward)
	return load(t, `
  distribution: `+distribution+`
  version: "4.18"
  platform:
    aws: {region: us-east-2, zones: [us-east-2a, us-east-2b, us-east-2c]}
  pools:
    storage: {instanceType: m5.4xlarge, replicas: 3, role: storage}
    burst:
      instanceType: m5.xlarge
      zones: [us-east-2b]
      autoscale: {min: 1, max: 4}
      disk: 200Gi
      spot: {maxPrice: "0.10"}
      securityGroups: [sg-0a]
      taints: [{key: batch, effect: NoSchedule}]
      tags: {note: `+string(tag)+`}
    uneven: {instanceType: m5.metal, zones: {us-east-2a: 2, us-east-2c: 0}, subnets: {us-east-2a: subnet-0a}}
  operators: {odf: {}}
`)
}

func load(t *testing.T, body string) *spec.Cluster {
	t.Helper()
	c := platformtest.Cluster(t, body)
	if platforms.Of(c).Check(); c.Diags.HasErrors() {
		t.Fatal(c.Diags.Sorted())
	}
	return c
}

func script(c *spec.Cluster) []byte    { return platforms.Of(c).Files()[0].Content }
func terraform(c *spec.Cluster) []byte { return platforms.Of(c).Files()[1].Content }

// runScript runs the script twice against the stand-in, and returns the arguments of each call by <pool>.<verb>.
func runScript(t *testing.T, script []byte) map[string]string {
	t.Helper()
	dir := t.TempDir()
	standIn, _ := filepath.Abs("testdata")
	for range 2 {
		command := exec.Command(testtool.Path(t, "sh"), "-c", string(script))
		command.Dir, command.Env = dir, []string{"PATH=" + standIn}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	calls := map[string]string{}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		text, _ := os.ReadFile(filepath.Join(dir, file.Name()))
		calls[file.Name()] = strings.ReplaceAll(strings.TrimSpace(string(text)), "\n", "|")
	}
	return calls
}

func TestROSAScriptCreatesThenEdits(t *testing.T) {
	const (
		create = "create|machinepool|--cluster=prod|--name="
		odf    = "--labels=cluster.ocs.openshift.io/openshift-storage=,node-role.kubernetes.io/storage=|--taints=node.ocs.openshift.io/storage=true:NoSchedule"
		scaled = "--enable-autoscaling|--min-replicas=1|--max-replicas=4"
	)
	want := map[string]string{
		"storage.create": create + "storage|--instance-type=m5.4xlarge|--replicas=3|" + odf,
		"storage.edit":   "edit|machinepool|storage|--cluster=prod|--replicas=3|" + odf + "|--enable-autoscaling=false",
		"burst.create": create + "burst|--instance-type=m5.xlarge|--availability-zone=us-east-2b|--disk-size=200GiB|--use-spot-instances|--spot-max-price=0.10|" +
			"--additional-security-group-ids=sg-0a|--tags=note " + awkward + "|" + scaled + "|--taints=batch=:NoSchedule",
		"burst.edit":      "edit|machinepool|burst|--cluster=prod|" + scaled + "|--labels=|--taints=batch=:NoSchedule",
		"uneven-a.create": create + "uneven-a|--instance-type=m5.metal|--subnet=subnet-0a|--replicas=2",
		"uneven-a.edit":   "edit|machinepool|uneven-a|--cluster=prod|--replicas=2|--labels=|--taints=|--enable-autoscaling=false",
		"uneven-c.create": create + "uneven-c|--instance-type=m5.metal|--availability-zone=us-east-2c|--replicas=0",
		"uneven-c.edit":   "edit|machinepool|uneven-c|--cluster=prod|--replicas=0|--labels=|--taints=|--enable-autoscaling=false",
	}
	if diff := cmp.Diff(want, runScript(t, script(rosaCluster(t, spec.ROSA)))); diff != "" {
		t.Error(diff)
	}
}

func TestHostedPoolsHaveOneZoneEach(t *testing.T) {
	calls := runScript(t, script(rosaCluster(t, spec.ROSAHCP)))
	for _, zone := range []string{"a", "b", "c"} {
		if call := calls["storage-"+zone+".create"]; !strings.Contains(call, "|--availability-zone=us-east-2"+zone+"|--replicas=1|--autorepair=true|") {
			t.Errorf("storage-%s: %q", zone, call)
		}
	}
}

func TestROSATerraform(t *testing.T) {
	tag, _ := json.Marshal(awkward)
	taints := `[{"key":"batch","schedule_type":"NoSchedule","value":""}]`
	for distribution, want := range map[string]map[string]string{
		spec.ROSA: {
			"type": "rhcs_machine_pool", "cluster": "var.cluster_id", "name": `"burst"`, "machine_type": `"m5.xlarge"`,
			"autoscaling_enabled": "true", "min_replicas": "1", "max_replicas": "4", "multi_availability_zone": "false", "availability_zone": `"us-east-2b"`,
			"disk_size": "200", "use_spot_instances": "true", "max_spot_price": "0.1", "aws_additional_security_group_ids": `["sg-0a"]`,
			"aws_tags": `{"note":` + string(tag) + `}`, "taints": taints,
		},
		spec.ROSAHCP: {
			"type": "rhcs_hcp_machine_pool", "cluster": "var.cluster_id", "name": `"burst"`, "subnet_id": "var.subnet_id_us_east_2b", "auto_repair": "true",
			"autoscaling": `{"enabled":true,"max_replicas":4,"min_replicas":1}`, "taints": taints,
			"aws_node_pool": `{"additional_security_group_ids":["sg-0a"],"disk_size":200,"instance_type":"m5.xlarge","tags":{"note":` + string(tag) + `}}`,
		},
	} {
		if diff := cmp.Diff(want, terraformResource(t, terraform(rosaCluster(t, distribution)), "burst")); diff != "" {
			t.Errorf("%s: %s", distribution, diff)
		}
	}
}

// terraformResource returns a resource's type and attributes: values as JSON, and references as written.
func terraformResource(t *testing.T, text []byte, name string) map[string]string {
	t.Helper()
	file, problems := hclsyntax.ParseConfig(text, "main.tf", hcl.InitialPos)
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	found := map[string]string{}
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		if block.Type != "resource" || block.Labels[1] != name {
			continue
		}
		found["type"] = block.Labels[0]
		for key, attribute := range block.Body.Attributes {
			written := attribute.Expr.Range().SliceBytes(text)
			if value, problems := attribute.Expr.Value(nil); !problems.HasErrors() {
				written, _ = ctyjson.Marshal(value, value.Type())
			}
			found[key] = string(written)
		}
	}
	return found
}

func TestROSAFilesPassTheirLinters(t *testing.T) {
	for line, write := range map[string]func(*spec.Cluster) []byte{"shellcheck -": script, "tofu fmt -check -": terraform} {
		linter := strings.Fields(line)
		t.Run(linter[0], func(t *testing.T) {
			for _, distribution := range []string{spec.ROSA, spec.ROSAHCP} {
				command := exec.Command(testtool.Path(t, linter[0]), linter[1:]...)
				command.Stdin = strings.NewReader(string(write(rosaCluster(t, distribution))))
				if output, err := command.CombinedOutput(); err != nil {
					t.Errorf("%s: %v: %s", distribution, err, output)
				}
			}
		})
	}
}

// At the start of an object, HCL reads a bare for as a loop.
func TestTerraformKeysMayBeKeywords(t *testing.T) {
	c := load(t, `
  distribution: rosa
  version: "4.18"
  platform: {aws: {region: us-east-2}}
  pools:
    batch: {instanceType: m5.xlarge, labels: {for: a, "null": b}}
`)
	if got := terraformResource(t, terraform(c), "batch")["labels"]; got != `{"for":"a","null":"b"}` {
		t.Errorf("the labels are %s", got)
	}
}

func TestClusterInOneZoneIsToldOnlyOtherSubnets(t *testing.T) {
	c := load(t, `
  distribution: rosa
  version: "4.19"
  platform: {aws: {region: us-east-2, zones: [us-east-2a], subnets: {us-east-2a: [subnet-0a, subnet-0b]}}}
  pools:
    plain: {instanceType: m5.xlarge}
    own: {instanceType: m5.xlarge, subnets: {us-east-2a: subnet-0c}}
    local: {instanceType: m5.xlarge, zones: [us-east-2-nyc-1a], subnets: {us-east-2-nyc-1a: subnet-0d}}
`)
	calls := runScript(t, script(c))
	for pool, subnet := range map[string]string{"plain": "", "own": "subnet-0c", "local": "subnet-0d"} {
		want := "--instance-type=m5.xlarge|--replicas=1"
		if subnet != "" {
			want = "--instance-type=m5.xlarge|--subnet=" + subnet + "|--replicas=1"
		}
		if call := calls[pool+".create"]; !strings.HasSuffix(call, want) {
			t.Errorf("%s: %q does not end in %q", pool, call, want)
		}
		resource := terraformResource(t, terraform(c), pool)
		if strings.Trim(resource["subnet_id"], `"`) != subnet || resource["availability_zone"] != "" {
			t.Errorf("%s: %v", pool, resource)
		}
	}
}
