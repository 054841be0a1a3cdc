package diag

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func messages(l *List) (all []string) {
	for _, d := range l.Sorted() {
		all = append(all, d.Message)
	}
	return all
}

func TestRejectMutesOnlyWhatLiesBelow(t *testing.T) {
	for at, wantMuted := range map[Location]bool{
		{File: "a", Path: "spec.disk"}:      true,
		{File: "a", Path: "spec.disk.size"}: true,
		{File: "a", Path: "spec.disk[0].x"}: true,
		{File: "a", Path: "spec.disks"}:     false,
		{File: "a", Path: "spec"}:           false,
		{File: "b", Path: "spec.disk"}:      false,
	} {
		var l List
		l.Reject(WrongType, Location{File: "a", Line: 3, Path: "spec.disk"}, "cause")
		l.Add(MissingField, at, "consequence")
		if isMuted := l.Len() == 1; isMuted != wantMuted {
			t.Errorf("%s in %s: muted is %t", at.Path, at.File, isMuted)
		}
	}
}

func TestFindingsAreSortedAndReportedOnce(t *testing.T) {
	var l, other List
	l.Add(WrongType, Location{File: "b", Line: 1}, "next file")
	l.Add(WrongType, Location{File: "a", Line: 10}, "line 10")
	other.Add(WrongType, Location{File: "a", Line: 10}, "line 10")
	other.Add(WrongType, Location{File: "a", Line: 9}, "line 9")
	l.Include(&other)
	if diff := cmp.Diff([]string{"line 9", "line 10", "next file"}, messages(&l)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSilenceDropsPastAndFutureFindings(t *testing.T) {
	var l List
	l.Add(DuplicateIP, Location{}, "past")
	l.Add(IgnoredField, Location{}, "a warning")
	l.Silence(DuplicateIP)
	l.Add(DuplicateIP, Location{}, "future")
	if got := messages(&l); !cmp.Equal(got, []string{"a warning"}) || l.HasErrors() {
		t.Errorf("got %q, and having errors is %t", got, l.HasErrors())
	}
}

func TestInstead(t *testing.T) {
	const all = "write one of cpu, memory, instancetype"
	for word, want := range map[string]string{
		"MEMORY": "write memory", "memroy": "write memory", "cpus": "write cpu", "instance_types": "write instancetype",
		"ram": all, "x": all, "": all,
	} {
		if got := Instead(word, []string{"cpu", "memory", "instancetype"}); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func TestEveryRuleHasAPlainIDAndASentence(t *testing.T) {
	plainID, sentence := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`), regexp.MustCompile(`^\S.*\.$`)
	for _, id := range RuleIDs() {
		if doc := Lookup(id).Doc; !plainID.MatchString(id) || !sentence.MatchString(doc) {
			t.Errorf("%q is described as %q", id, doc)
		}
	}
}

func TestSlipSuggestsOnlyWhatWasLikelyMeant(t *testing.T) {
	fields := strings.Fields("cpu gpus rng os memory disk disks ports sshKeys retired liveMigration hostname labels networks priorityClassName storageClass")
	for written, want := range map[string]string{
		"memroy": "memory", "memry": "memory", "Memory": "memory", "cpus": "cpu", "cup": "cpu", "gpu": "gpus", "disc": "disk",
		"ssh_keys": "sshKeys", "live-migration": "liveMigration", "livemigratoin": "liveMigration", "lables": "labels", "network": "networks",
		"priorityClass": "priorityClassName", "storageClassName": "storageClass",
		"ram": "", "ip": "", "tpu": "", "size": "", "replicas": "", "hosts": "", "nodename": "", "tags": "", "required": "", "": "",
	} {
		if got := Slip(written, fields); got != want {
			t.Errorf("%q gives %q, want %q", written, got, want)
		}
	}
}
