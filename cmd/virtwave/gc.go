package main

import (
	"os"
	"runtime/debug"
)

// tuneGarbageCollector trades memory for time, as suits a process that lives for milliseconds, up to a soft ceiling.
func tuneGarbageCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(1600)
		debug.SetMemoryLimit(400 << 20)
	}
}
