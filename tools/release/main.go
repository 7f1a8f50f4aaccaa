// Command release builds the archives of a release, for Linux, macOS and Windows on amd64 and arm64, without cgo.
// Run it from the repository's root:
//
//	go run ./tools/release -version 1.0.0
package main

import (
	"archive/tar"
	"archive/zip"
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

	"jobsift/internal/version"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	number := flag.String("version", version.Number, "the version that the binaries report")
	out := flag.String("out", "dist", "the folder for the archives")
	targets := flag.String("targets", allTargets, "OS/ARCH pairs, separated by commas")
	flag.Parse()
	if err := release(*number, *out, strings.Split(*targets, ",")); err != nil {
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
		paths, err := pack(out, version, system, arch)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		for _, path := range paths {
			packed, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(packed), filepath.Base(path))
			fmt.Printf("%s (%d MB)\n", path, len(packed)>>20)
		}
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// pack writes one system's archive, and its MCP bundle where Claude Desktop runs. It gives their paths.
func pack(out, version, system, arch string) ([]string, error) {
	stage, err := os.MkdirTemp("", "jobsift-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	name := fmt.Sprintf("jobsift_%s_%s_%s", version, system, arch)
	folder := filepath.Join(stage, name)
	if err := errors.Join(addDocs(folder, system), build(folder, version, system, arch)); err != nil {
		return nil, err
	}
	write, ending := packTar, ".tar.gz"
	if system == "windows" {
		write, ending = packZip, ".zip"
	}
	archive, err := os.Create(filepath.Join(out, name+ending))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(write(archive, os.DirFS(stage)), archive.Close()); err != nil || system == "linux" {
		return []string{archive.Name()}, err
	}
	bundle := filepath.Join(out, name+".mcpb")
	return []string{archive.Name(), bundle}, writeBundle(bundle, folder, version, system)
}

func build(folder, version, system, arch string) error {
	linker := "-s -w -X jobsift/internal/version.Number=" + version
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", linker, "-o", folder+string(filepath.Separator), ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

func addDocs(folder, system string) error {
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		body, err := os.ReadFile(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), body, 0o644)
		}
		if err != nil {
			return err
		}
	}
	licences, err := notices(system)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt"), licences, 0o644)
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
