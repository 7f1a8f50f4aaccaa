// Package screen ranks a folder of resumes for a job, and keeps the review in which a person decides on them.
package screen

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/resume"
)

// version changes whenever resumes are read differently; their files are then read again.
const version = 100*normalize.Version + 1

// FindingStuffing reports lines that were set aside because they only repeat keywords or the job's own words.
const FindingStuffing job.FindingKind = "keyword_stuffing"

// sketch is all that scoring needs of a resume, so that a new job reads no text. Name and Contacts serve only to
// fold copies and to label rows.
type sketch struct {
	Name     string        `json:"name,omitempty"`
	Contacts []string      `json:"contacts,omitempty"`
	Findings []job.Finding `json:"findings,omitempty"`
	// Titles are the headline, if any, and then the roles, latest first.
	Titles     []title        `json:"titles,omitempty"`
	Skills     []resume.Claim `json:"skills,omitempty"`
	Languages  []resume.Claim `json:"languages,omitempty"`
	Licences   []resume.Claim `json:"licences,omitempty"`
	WrittenIn  string         `json:"written_in,omitempty"`
	Degree     int            `json:"degree,omitempty"`
	DegreeLine int            `json:"degree_line,omitempty"`
	// StatedYears is the experience that the resume claims in words.
	StatedYears int `json:"stated_years,omitempty"`
	StatedLine  int `json:"stated_line,omitempty"`

	// lines holds each line's distinct terms.
	lines []sketchLine
	// fingerprint is equal for files with the same text.
	fingerprint term
}

type title struct {
	resume.Role
	Headline    bool             `json:"headline,omitempty"`
	Occupations []job.Occupation `json:"occupations,omitempty"`
	Terms       []term           `json:"terms,omitempty"`
}

type sketchLine struct {
	terms []term
	// list marks a line that only names things; denies, one that says what the person lacks or has yet to learn.
	list, denies bool
}

// read parses a resume and blanks the lines that are stuffing, or that skip names. Line numbers stay as they were.
func read(text string, skip func(line int) bool) (r *resume.Resume, stuffed int) {
	r = resume.Parse(text)
	copies := map[string]int{}
	for _, line := range r.Lines {
		copies[strings.Join(line.Words, " ")]++
	}
	seen := map[string]bool{}
	for i, line := range r.Lines {
		key := strings.Join(line.Words, " ")
		// A line may honestly stand under several roles, and counts once; far more copies are stuffing.
		stuffing := repeatsItself(line.Words) || copies[key] > max(3, len(r.Roles)+1) || skip != nil && skip(i)
		if stuffing {
			stuffed++
		}
		if stuffing || seen[key] && !slices.ContainsFunc(r.Roles, func(role resume.Role) bool { return role.Line == i }) {
			r.Lines[i] = resume.Line{Section: line.Section}
		}
		seen[key] = true
	}
	return r, stuffed
}

// repeatsItself reports whether a line's words come round twice or more.
func repeatsItself(split []string) bool {
	terms := termsOf(split)
	return len(terms) >= 4 && len(distinct(terms))*5 <= len(terms)*2 || len(terms) >= 8 && len(distinct(terms))*2 <= len(terms) && len(terms) <= 80
}

func sketchOf(d document.Document, skip func(line int) bool) *sketch {
	r, stuffed := read(d.Text, skip)
	s := &sketch{
		Name: r.Name, Contacts: r.Contacts, Findings: slices.Clone(d.Findings), fingerprint: fingerprintOf(d.Text),
		Skills: r.Skills(), Languages: r.Languages(), Licences: r.Licences(), WrittenIn: r.WrittenIn(),
	}
	if s.Degree, s.DegreeLine = r.Degree(); stuffed > 0 {
		s.Findings = append(s.Findings, job.Finding{Kind: FindingStuffing, Field: "document", Count: stuffed})
	}
	s.StatedYears, s.StatedLine = r.StatedYears()
	var skills []job.Skill
	for _, claim := range s.Skills {
		if claim.Strength == resume.Used {
			skills = append(skills, job.Skill{Name: claim.Name})
		}
	}
	if headline, line := r.OwnTitle(); headline != "" {
		s.Titles = append(s.Titles, title{Role: resume.Role{Title: headline, Line: line}, Headline: true})
	}
	for _, role := range r.Roles {
		s.Titles = append(s.Titles, title{Role: role})
	}
	for i := range s.Titles {
		t := &s.Titles[i]
		if r.Lines[t.Line].Text == "" {
			t.Title = ""
		}
		if t.Title != "" {
			t.Occupations, t.Terms = occupation.Classify(t.Title, "", skills), distinct(textTerms(t.Title))
		}
	}
	for _, line := range r.Lines {
		s.lines = append(s.lines, sketchLine{distinct(termsOf(line.Words)), line.IsList(), line.Denies()})
	}
	return s
}

// placed reports whether the vocabulary knows one of the resume's titles.
func (s *sketch) placed() bool {
	return slices.ContainsFunc(s.Titles, func(t title) bool { return len(t.Occupations) > 0 })
}

func (s *sketch) roles() []resume.Role {
	var roles []resume.Role
	for _, t := range s.Titles {
		if !t.Headline {
			roles = append(roles, t.Role)
		}
	}
	return roles
}

// encode writes the facts as JSON and the terms, which are most of it, as plain numbers.
func (s *sketch) encode() []byte {
	facts, _ := json.Marshal(s)
	data := binary.LittleEndian.AppendUint32(append(facts, 0), uint32(s.fingerprint))
	for _, line := range s.lines {
		head := uint32(len(line.terms)) << 2
		if line.list {
			head |= 1
		}
		if line.denies {
			head |= 2
		}
		data = binary.LittleEndian.AppendUint32(data, head)
		for _, t := range line.terms {
			data = binary.LittleEndian.AppendUint32(data, uint32(t))
		}
	}
	return data
}

func decodeSketch(data []byte) (*sketch, error) {
	s, end := &sketch{}, slices.Index(data, 0)
	if end < 0 || len(data) < end+5 {
		return nil, errors.New("a resume's index is damaged")
	}
	numbers := make([]term, (len(data)-end-1)/4)
	for i := range numbers {
		numbers[i] = term(binary.LittleEndian.Uint32(data[end+1+4*i:]))
	}
	for s.fingerprint, numbers = numbers[0], numbers[1:]; len(numbers) > 0; {
		next := min(1+int(numbers[0]>>2), len(numbers))
		s.lines, numbers = append(s.lines, sketchLine{numbers[1:next], numbers[0]&1 != 0, numbers[0]&2 != 0}), numbers[next:]
	}
	return s, json.Unmarshal(data[:end], s)
}

// Anonymous gives what of a resume's text is scored, and may be sent to a model.
func Anonymous(text string) string {
	parsed, _ := read(text, nil)
	return parsed.Anonymous()
}
