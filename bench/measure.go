//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// job is one command, run in dir with its output discarded.
type job struct {
	dir, command string
	// stdin is a file to read, and remove a folder to delete before each run.
	stdin, remove string
}

func (j job) process() *exec.Cmd {
	words := strings.Fields(j.command)
	process := exec.Command(words[0], words[1:]...)
	process.Dir = j.dir
	return process
}

type result struct {
	seconds float64
	peakMiB int64
}

func (r result) String() string { return fmt.Sprintf("%.0f ms, %d MiB", r.seconds*1000, r.peakMiB) }

func (j job) run() result {
	if j.remove != "" {
		check(os.RemoveAll(filepath.Join(j.dir, j.remove)))
	}
	var stderr bytes.Buffer
	process := j.process()
	process.Stderr = &stderr
	if j.stdin != "" {
		input := must(os.Open(filepath.Join(j.dir, j.stdin)))
		defer func() { check(input.Close()) }()
		process.Stdin = input
	}
	start := time.Now()
	if err := process.Run(); err != nil {
		check(fmt.Errorf("%s: %w\n%s", j.command, err, &stderr))
	}
	return result{time.Since(start).Seconds(), process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10}
}

// measure runs the jobs in turn, so that a busy moment slows them alike, and returns each one's median time and highest memory.
func measure(rounds int, jobs ...job) []result {
	times, results := make([][]float64, len(jobs)), make([]result, len(jobs))
	for range rounds {
		for i, j := range jobs {
			run := j.run()
			times[i], results[i].peakMiB = append(times[i], run.seconds), max(results[i].peakMiB, run.peakMiB)
		}
	}
	for i := range jobs {
		slices.Sort(times[i])
		results[i].seconds = times[i][rounds/2]
	}
	return results
}
