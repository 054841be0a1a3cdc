package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// The limits on one file. docs/limits.md states them.
const (
	MaxFileBytes = 16 << 20
	maxNodes     = 1_000_000
	maxDepth     = 64
)

// Stdin is what diagnostics call the path "-".
const Stdin = "<stdin>"

// ReadError is a reason why text could not be had, with the rule that reports it.
type ReadError struct {
	Rule    *diag.Rule
	Message string
}

func (e *ReadError) Error() string { return e.Message }

// RuleFor returns the rule that reports a failed read.
func RuleFor(err error) *diag.Rule {
	if known, ok := errors.AsType[*ReadError](err); ok {
		return known.Rule
	}
	return diag.UnreadableFile
}

// ReadText returns the input as UTF-8 with Unix line ends and no byte order mark.
// Beside an error about size or encoding it returns the bytes that it read.
func ReadText(r io.Reader) ([]byte, error) { return ReadTextUpTo(r, MaxFileBytes) }

// ReadTextUpTo is ReadText with another limit, in bytes.
func ReadTextUpTo(r io.Reader, limit int) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > limit {
		return raw, &ReadError{diag.LimitExceeded, fmt.Sprintf("the file is over the limit of %d MiB; split it", limit>>20)}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return raw, &ReadError{diag.InvalidEncoding, "the file is not UTF-8, or UTF-16 with a byte order mark; save it as UTF-8"}
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), nil
}

// ReadFile is ReadText for the file at path.
func ReadFile(path string) ([]byte, error) { return ReadFileUpTo(path, MaxFileBytes) }

// ReadFileUpTo is ReadFile with another limit, in bytes.
func ReadFileUpTo(path string, limit int) ([]byte, error) {
	opened, err := os.Open(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%w; check the path", failure.Err)
	}
	defer func() { _ = opened.Close() }()
	return ReadTextUpTo(opened, limit)
}

// HasDataExtension reports whether a file is named as YAML or JSON, and so is read in a folder search.
func HasDataExtension(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}
