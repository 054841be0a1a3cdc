package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// ANSI colours.
const (
	red    = "1;31"
	green  = "32"
	yellow = "1;33"
	cyan   = "36"
	faint  = "2"
)

// console is standard output or error, with colour and progress if it is a terminal.
type console struct {
	file       *os.File
	isTerminal bool
	// printsAll turns off the folding of diagnostics, and unfoldedBy is how a user asks for that.
	printsAll  bool
	unfoldedBy string

	mutex        sync.Mutex
	nextProgress time.Time
	showing      bool
}

func newConsole(file *os.File) *console {
	isTerminal := term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return &console{
		file: file, isTerminal: isTerminal, unfoldedBy: "`virtwave check --all`",
		nextProgress: time.Now().Add(500 * time.Millisecond),
	}
}

// printf ignores errors, as there is nowhere left to report them.
func (c *console) printf(format string, args ...any) { _, _ = fmt.Fprintf(c.file, format, args...) }

func (c *console) paint(colour, text string) string {
	if !c.isTerminal || os.Getenv("NO_COLOR") != "" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// progress shows one line while a step is long enough to wait for, and clears it at the step's end.
func (c *console) progress(step string, done, total int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch now := time.Now(); {
	case done == total && c.showing:
		c.printf("\r\x1b[K")
		c.showing, c.nextProgress = false, now.Add(100*time.Millisecond)
	case done < total && now.After(c.nextProgress):
		c.printf("\r\x1b[K%d of %d %s", done, total, step)
		c.showing, c.nextProgress = true, now.Add(100*time.Millisecond)
	}
}

// unfoldable says that the running command has --all, and whether it was given.
func (c *console) unfoldable(printsAll bool) *console {
	c.printsAll, c.unfoldedBy = printsAll, "--all"
	return c
}

// printable keeps what a manifest names from breaking a line or steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return '\uFFFD'
		}
		return r
	}, text)
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
