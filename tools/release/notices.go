package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// embedded credits what the binary holds that is no Go module.
//
//go:embed embedded.txt
var embedded string

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|notice|copying|patents|ofl)`)

// notices gathers the licences of Go, of every module that is linked for a system, and of the embedded fonts.
func notices(system string) ([]byte, error) {
	list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}", ".")
	list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system)
	list.Stderr = os.Stderr
	modules, err := list.Output()
	if err != nil {
		return nil, err
	}
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	parts := slices.Compact(slices.Sorted(strings.Lines(string(modules))))
	parts = append(parts, "Go\t"+string(goRoot), "Source Sans 3 and Source Serif 4\tinternal/typeset/fonts")
	all := bytes.NewBufferString(embedded + "\n")
	for _, part := range parts {
		name, folder, found := strings.Cut(strings.TrimSpace(part), "\t")
		if !found {
			continue
		}
		files, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if file.IsDir() || !noticeName.MatchString(file.Name()) || filepath.Ext(file.Name()) == ".go" {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, file.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(all, "==== %s: %s ====\n\n%s\n\n", name, file.Name(), text)
		}
	}
	return all.Bytes(), nil
}
