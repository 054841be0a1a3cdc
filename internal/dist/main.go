// Command dist builds the release archives and their checksums into dist/. It runs from the repository's root,
// with the version as its argument.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

type platform struct{ os, arch string }

var platforms = []platform{{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: dist VERSION")
	}
	if err := buildAll(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func buildAll(version string) error {
	const staging = "dist/staging"
	if err := errors.Join(os.RemoveAll("dist"), stageFiles(staging)); err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, target := range platforms {
		name, archive, err := target.build(staging, version)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", target.os, target.arch, err)
		}
		if err := os.WriteFile(filepath.Join("dist", name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
		log.Print("dist/", name)
	}
	return errors.Join(os.WriteFile("dist/checksums.txt", checksums.Bytes(), 0o644), os.RemoveAll(staging))
}

func stageFiles(staging string) (err error) {
	for _, dir := range []string{"deploy", "docs", "examples"} {
		err = errors.Join(err, os.CopyFS(filepath.Join(staging, dir), os.DirFS(dir)))
	}
	for _, name := range []string{"LICENSE", "README.md"} {
		text, readErr := os.ReadFile(name)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(staging, name), text, 0o644))
	}
	return err
}

func (p platform) build(staging, version string) (name string, archive []byte, err error) {
	program, suffix, pack := filepath.Join(staging, "virtwave"), ".tar.gz", packTar
	if p.os == "windows" {
		program, suffix, pack = program+".exe", ".zip", packZip
	}
	compile := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", program, "./cmd/virtwave")
	compile.Env, compile.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch), os.Stderr
	if err := compile.Run(); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	err = errors.Join(pack(&packed, os.DirFS(staging)), os.Remove(program))
	return fmt.Sprintf("virtwave_%s_%s_%s%s", version, p.os, p.arch, suffix), packed.Bytes(), err
}

func packTar(into *bytes.Buffer, files fs.FS) error {
	compressor := gzip.NewWriter(into)
	archive := tar.NewWriter(compressor)
	return errors.Join(archive.AddFS(files), archive.Close(), compressor.Close())
}

func packZip(into *bytes.Buffer, files fs.FS) error {
	archive := zip.NewWriter(into)
	return errors.Join(archive.AddFS(files), archive.Close())
}
