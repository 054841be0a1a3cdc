//go:build guest

package guest

import (
	"encoding/json"
	"os"
	"testing"
)

// report is what root/report.py saw in the guest, once cloud-init had finished.
type report struct {
	CloudInit struct {
		Datasource string
		Errors     []string
	}
	UUID, Hostname, HostKey string
	AuthorizedKeys          []string
	Commands                []string             // the lines that the spec's commands have logged, over all boots
	Data                    []string             // the lines of the file that the spec writes to its data disk
	NICs                    map[string]guestNIC  // by MAC
	Disks                   map[string]guestDisk // by name in /dev/disk/by-id
}

type guestNIC struct {
	Name           string
	Addresses      []string
	GatewayAnswers map[string]bool   // for each default route, whether its gateway answers a ping through this NIC
	Routes         map[string]string // the router to each other subnet
	Search         []string
	MTU            int
}

type guestDisk struct {
	Device    string
	Bytes     int64
	MountedAt string
}

func readReport(t *testing.T, file string) report {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, err)
	t.Logf("the guest reports %s", text)
	var r report
	if err := json.Unmarshal(text, &r); err != nil {
		t.Fatalf("the guest stopped without a whole report: %v", err)
	}
	return r
}
