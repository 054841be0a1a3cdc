package spec

import "testing"

func TestAnotherFileKeepsTheInheritedColumns(t *testing.T) {
	const columns = "columns: {VM: name}"
	for base, own := range map[string]string{"{file: dev.csv, " + columns + "}": "prod.csv", "prod.csv": "{" + columns + "}"} {
		files := map[string]string{"base.yaml": workload("vmsFrom: " + base), "dev.csv": "VM\ndev\n", "prod.csv": "VM\nprod\n"}
		if w, broken := load(t, "extends: base.yaml, vmsFrom: "+own, files); broken != "" || len(w.Groups) != 1 || w.Groups[0].Name != "prod" {
			t.Errorf("%s over %s breaks %q and gives %v", own, base, broken, w.Groups)
		}
	}
}

func TestHalfADiskIsKeptForWhatMayCompleteIt(t *testing.T) {
	const defaults, own = "defaults: {adopted: true, disks: {d: {bus: scsi}}}", "{disks: {d: {size: 1Gi}}}"
	for _, body := range []string{
		defaults + ", vms: {a: {adopted: false, instances: {x: " + own + "}}}",
		"extends: base.yaml, defaults: {adopted: false}, vms: {a: " + own + "}",
	} {
		w, broken := load(t, body, map[string]string{"base.yaml": workload(defaults)})
		if bus := w.Groups[0].Machines[0].Disks["d"].Bus; broken != "" || bus != "scsi" {
			t.Errorf("%s breaks %q and gives the bus %q", body, broken, bus)
		}
	}
}
