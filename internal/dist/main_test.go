package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestArchivesKeepPathsContentAndModes(t *testing.T) {
	files := fstest.MapFS{
		"virtwave":      {Data: []byte("program"), Mode: 0o755},
		"docs/specs.md": {Data: []byte("manual"), Mode: 0o644},
	}
	for name, format := range map[string]struct {
		pack   func(*bytes.Buffer, fs.FS) error
		unpack func(*testing.T, []byte) fstest.MapFS
	}{"tar": {packTar, unpackTar}, "zip": {packZip, unpackZip}} {
		var archive bytes.Buffer
		must(t, format.pack(&archive, files))
		if diff := cmp.Diff(files, format.unpack(t, archive.Bytes())); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func unpackTar(t *testing.T, archive []byte) fstest.MapFS {
	plain, err := gzip.NewReader(bytes.NewReader(archive))
	must(t, err)
	files, entries := fstest.MapFS{}, tar.NewReader(plain)
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		must(t, err)
		if mode := header.FileInfo().Mode(); mode.IsRegular() {
			content, err := io.ReadAll(entries)
			must(t, err)
			files[header.Name] = &fstest.MapFile{Data: content, Mode: mode}
		}
	}
}

func unpackZip(t *testing.T, archive []byte) fstest.MapFS {
	entries, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	must(t, err)
	files := fstest.MapFS{}
	for _, entry := range entries.File {
		if entry.Mode().IsRegular() {
			content, err := fs.ReadFile(entries, entry.Name)
			must(t, err)
			files[entry.Name] = &fstest.MapFile{Data: content, Mode: entry.Mode()}
		}
	}
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
