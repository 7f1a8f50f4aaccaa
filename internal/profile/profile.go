// Package profile reads and checks what a person is looking for.
package profile

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/resume"
	"jobsift/internal/words"
)

// Reading is a profile and what it was read from.
type Reading struct {
	// Profile has the Career of a resume.
	Profile job.Profile
	// Fields are the keys that a profile file gives, the empty ones too.
	Fields Fields
	// FromResume marks a profile that was worked out, not stated.
	FromResume bool
	Findings   []job.Finding
}

// Read takes a profile file, or a resume in any format that document reads.
func Read(ctx context.Context, name string, data []byte, now time.Time) (Reading, error) {
	if err := resume.CheckName(name); err != nil {
		return Reading{}, err
	}
	d, err := document.Read(ctx, name, data)
	// A resume may come as JSON or YAML too.
	if syntaxOf(name, data) != "" && (err != nil || d.Format == document.Text) {
		return readProfile(name, data)
	}
	if err != nil {
		return Reading{}, err
	}
	career := resume.FromDocument(d, now)
	if err := resume.Check(name, d, career); err != nil {
		return Reading{}, err
	}
	p := resume.Profile(career, now)
	if len(p.TargetTitles) == 0 && len(p.Skills) == 0 && len(career.Roles)+len(career.Education) == 0 {
		return Reading{}, job.Errorf(job.InvalidArgument, "no job title and no skill was found in %s", name).
			WithHint("If it is a resume, state them yourself with %s.", message.Do("edit_profile"))
	}
	p.Career = &career
	p, err = Check(p)
	return Reading{Profile: p, FromResume: true, Findings: d.Findings}, err
}

// ForModel gives what a model, or a client that is not the owner, may know of a person unasked: facts only. It drops the
// summary, which may be a resume's own words, and the career. It also drops a title that is the person's name
// or, where no career tells the name, looks like one.
func ForModel(p job.Profile) job.Profile {
	isName := resume.LooksLikeName
	if career := p.Career; career != nil {
		isName = func(title string) bool { return words.Key(title) == words.Key(career.Identity.Name) }
	}
	p.TargetTitles = slices.DeleteFunc(slices.Clone(p.TargetTitles), isName)
	p.Summary = ""
	p.Career = nil
	return p
}

// IsFileName reports whether a --profile value is meant as a file, not as a stored profile's name.
func IsFileName(value string) bool {
	extension := strings.ToLower(filepath.Ext(value))
	return strings.ContainsAny(value, `/\`) || document.Supported(value) || slices.Contains([]string{".toml", ".doc", ".zip"}, extension)
}
