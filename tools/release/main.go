// Command release builds the archives of a release, for Linux, macOS and Windows on amd64 and arm64, without cgo.
// Run it from the repository's root:
//
//	go run ./tools/release -version 1.0.0
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	version := flag.String("version", "dev", "the version that the binaries report")
	out := flag.String("out", "dist", "the folder for the archives")
	targets := flag.String("targets", allTargets, "OS/ARCH pairs, separated by commas")
	flag.Parse()
	if err := release(*version, *out, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(version, out string, targets []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		name, archive, err := build(version, system, arch)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Printf("%s (%d MB)\n", filepath.Join(out, name), len(archive)>>20)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

func build(version, system, arch string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "jobsift-release-")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	name = fmt.Sprintf("jobsift_%s_%s_%s", version, system, arch)
	folder := filepath.Join(stage, name)
	if err := addDocs(folder); err != nil {
		return "", nil, err
	}
	licences, err := notices(system)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt"), licences, 0o644)
	}
	if err != nil {
		return "", nil, err
	}
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X jobsift/cli.version="+version, "-o", folder+string(filepath.Separator), ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return "", nil, err
	}
	var body bytes.Buffer
	pack, ending := packTar, ".tar.gz"
	if system == "windows" {
		pack, ending = packZip, ".zip"
	}
	err = pack(&body, os.DirFS(stage))
	return name + ending, body.Bytes(), err
}

func addDocs(folder string) error {
	err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs"))
	for _, name := range []string{"README.md", "LICENSE"} {
		body, unread := os.ReadFile(name)
		err = errors.Join(err, unread, os.WriteFile(filepath.Join(folder, name), body, 0o644))
	}
	return err
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
