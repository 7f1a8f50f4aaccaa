package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
)

// manifest describes an MCP bundle, which Claude Desktop installs with a double click.
type manifest struct {
	ManifestVersion string `json:"manifest_version"`
	Name            string `json:"name"`
	Version         string `json:"version"`
	Description     string `json:"description"`
	License         string `json:"license"`
	ToolsGenerated  bool   `json:"tools_generated"`
	Author          struct {
		Name string `json:"name"`
	} `json:"author"`
	Server struct {
		Type       string `json:"type"`
		EntryPoint string `json:"entry_point"`
		Config     struct {
			Command string   `json:"command"`
			Args    []string `json:"args"`
		} `json:"mcp_config"`
	} `json:"server"`
	Compatibility struct {
		Platforms []string `json:"platforms"`
	} `json:"compatibility"`
}

// writeBundle packs an archive's folder as an .mcpb that offers the seeker's tools.
func writeBundle(path, folder, version, system string) error {
	m := manifest{
		ManifestVersion: "0.3", Name: "jobsift", Version: version, License: "MIT", ToolsGenerated: true,
		Description: "Find the jobs that fit your resume, tailor it, and keep track of your applications.",
	}
	m.Author.Name = "The jobsift project"
	m.Server.Type = "binary"
	m.Server.EntryPoint = "jobsift"
	m.Compatibility.Platforms = []string{system}
	if system == "windows" {
		m.Server.EntryPoint += ".exe"
		m.Compatibility.Platforms = []string{"win32"}
	}
	m.Server.Config.Command = "${__dirname}/" + m.Server.EntryPoint
	m.Server.Config.Args = []string{"mcp", "--toolsets", "seeker"}
	encoded, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "manifest.json"), encoded, 0o644); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(packZip(file, os.DirFS(folder)), file.Close())
}
