package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"virtwave.dev/virtwave/generator"
	"virtwave.dev/virtwave/internal/paths"
)

// requireTreesInCommit fails a commit that leaves out a generated file. A file that an earlier attempt created is up to date but
// untracked, even under `git commit -a`, and Argo CD would get a VM without its disk.
func requireTreesInCommit(root string, report generator.TreeReport) error {
	if _, isCommitting := os.LookupEnv("GIT_INDEX_FILE"); !isCommitting || len(report.Trees) == 0 {
		return nil
	}
	arguments := []string{"--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard", "--"}
	for _, tree := range report.Trees {
		arguments = append(arguments, filepath.Join(root, tree))
	}
	untracked, err := exec.Command("git", arguments...).Output()
	if err != nil {
		return inputError{fmt.Errorf("git cannot list untracked files: %w", err)}
	}
	if len(untracked) == 0 {
		return nil
	}
	root = paths.Real(root)
	isGenerated := map[string]bool{}
	for _, file := range report.Unchanged {
		isGenerated[filepath.Join(root, file)] = true
	}
	for name := range strings.SplitSeq(string(untracked), "\x00") {
		if isGenerated[paths.Real(name)] {
			return inputError{fmt.Errorf("%s is not in this commit; git add its whole tree", name)}
		}
	}
	return nil
}
