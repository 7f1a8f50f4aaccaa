// Package profile reads and checks what a person is looking for.
package profile

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/resume"
)

// Reading is a profile and what it was read from.
type Reading struct {
	Profile job.Profile
	// FromResume marks a profile that was worked out, not stated.
	FromResume bool
	Findings   []job.Finding
}

// Read takes a profile file, or a resume in any format that document reads.
func Read(ctx context.Context, name string, data []byte, now time.Time) (Reading, error) {
	if syntaxOf(name, data) == "" {
		return fromResume(ctx, name, data, now)
	}
	if d, err := document.Read(ctx, name, data); err == nil && d.Format == document.JSONResume {
		return fromResume(ctx, name, data, now)
	}
	p, err := Decode(name, data)
	return Reading{Profile: p}, err
}

func fromResume(ctx context.Context, name string, data []byte, now time.Time) (Reading, error) {
	d, err := document.Read(ctx, name, data)
	if err != nil {
		return Reading{}, err
	}
	p := resume.Parse(d.Text).Profile(now)
	if len(p.TargetTitles) == 0 && len(p.Skills) == 0 {
		return Reading{}, job.Errorf(job.InvalidArgument, "no job title and no skill was found in %s", name).
			WithHint("If it is a resume, state them yourself with %s.", message.Do("edit_profile").With("title", "").With("skill", ""))
	}
	p.Career = new(resume.Read(d.Text))
	p, err = Check(p)
	return Reading{Profile: p, FromResume: true, Findings: d.Findings}, err
}

// IsFileName reports whether a --profile value is meant as a file, not as a stored profile's name.
func IsFileName(value string) bool {
	return strings.ContainsAny(value, `/\`) || document.Supported(value) || syntaxes[strings.ToLower(filepath.Ext(value))] != "" || strings.EqualFold(filepath.Ext(value), ".doc")
}
