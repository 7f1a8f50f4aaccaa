// Package directory reads an open directory of employers' boards, finds employers in it by name, and suggests some for a profile.
package directory

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"jobsift/internal/job"
	"jobsift/internal/plaintext"
	"jobsift/internal/sanitize"
	"jobsift/internal/source"
)

// Publisher is where amikai/openings-mcp (MIT) keeps its lists: a folder for each system, with a companies.yaml in it.
const Publisher = "https://raw.githubusercontent.com/amikai/openings-mcp/main/internal/provider"

// System is one folder of a directory.
type System struct {
	Folder string
	// source is KIND:BOARD, in which {key} stands for that key of an entry.
	source string
}

// Systems lists the folders whose boards jobsift can read.
var Systems = []System{
	{"ashby", "ashby:{board}"},
	{"bamboohr", "bamboohr:{slug}"},
	{"greenhouse", "greenhouse:{board_token}"},
	{"lever", "lever:{site}"},
	{"oracle", "oracle:{host}/{site_number}"},
	{"recruitee", "recruitee:{slug}"},
	{"smartrecruiters", "smartrecruiters:{company_identifier}"},
	{"successfactors", "successfactors:{host}"},
	{"teamtailor", "teamtailor:{host}"},
	{"ultipro", "ukg:{host}/{company_code}/{board_id}"},
	{"workable", "workable:{account}"},
	{"workday", "workday:{tenant}.{instance}/{site}"},
}

// File is the path of the system's list within a directory.
func (s System) File() string { return s.Folder + "/companies.yaml" }

// Read reads the system's list. It also counts the entries that have no name, or no board that could be asked.
func (s System) Read(list []byte) (employers []job.Employer, skipped int, err error) {
	var entries []map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(plaintext.Decode(list)), &entries); err != nil {
		return nil, 0, job.Errorf(job.UnsupportedFormat, "%s is not a YAML list of employers", s.File()).
			WithHint("Each entry has the key company, and the parts of its board.")
	}
	for _, entry := range entries {
		address := s.source
		for key, value := range entry {
			address = strings.ReplaceAll(address, "{"+key+"}", strings.TrimSpace(value.Value))
		}
		ref, _, err := source.Resolve(address)
		name, _ := sanitize.Line("company", entry["company"].Value, 100)
		if err != nil || name == "" {
			skipped++
			continue
		}
		employers = append(employers, job.Employer{Name: name, Source: ref.Name(), Kind: ref.Kind.Name, Board: ref.Board})
	}
	return employers, skipped, nil
}
