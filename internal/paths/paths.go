// Package paths spells a file's path in one way, however the file was reached.
package paths

import (
	"os"
	"path/filepath"
)

// Real makes a path absolute and resolves the symlinks in as much of it as exists.
func Real(path string) string {
	absolute, _ := filepath.Abs(path) // It fails only without a working directory, and then so does every read.
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	if parent := filepath.Dir(absolute); parent != absolute && absolute != "" {
		return filepath.Join(Real(parent), filepath.Base(absolute))
	}
	return absolute
}

// Within returns the path relative to root, with slashes, and whether it lies inside. Both must be real.
func Within(root, path string) (relative string, isInside bool) {
	relative, err := filepath.Rel(root, path)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// Short returns a path from the working directory, where there is such a one.
func Short(name string) string {
	if relative, err := filepath.Rel(Real("."), Real(name)); err == nil {
		return relative
	}
	return name
}

// GitRoot returns the work tree that a real folder lies in, or "".
func GitRoot(dir string) string {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
		return dir
	}
	if parent := filepath.Dir(dir); parent != dir {
		return GitRoot(parent)
	}
	return ""
}
