package screen

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/resume"
	"jobsift/internal/words"
)

const quoteBytes = 160

// Detail fills in what needs the resumes' text: evidence, title, years and summary. Only the rows that are shown get it.
func (r *Ranking) Detail(ctx context.Context, candidates ...*Candidate) error {
	for _, c := range candidates {
		parsed, err := r.resumeOf(ctx, c)
		if err != nil {
			return err
		}
		for i := range c.Checks {
			if check := &c.Checks[i]; check.line != noLine && check.line < len(parsed.Lines) {
				check.Evidence = quote(parsed.Lines[check.line].Text, check.focus)
			}
		}
		c.Years = resume.Years(resume.Paid(c.sketch.roles()), r.now)
		for _, t := range c.sketch.Titles {
			if t.Title != "" {
				if c.Title = t.Title; !t.Headline {
					break
				}
			}
		}
		c.Summary = c.summary()
	}
	return nil
}

// quote cuts a line to size, around the mention of a skill if there is one.
func quote(line, focus string) string {
	if len(line) > quoteBytes && focus != "" {
		mentions := skill.Find(line)
		if at := slices.IndexFunc(mentions, func(m skill.Mention) bool { return m.Name == focus }); at >= 0 && mentions[at].End > quoteBytes-10 {
			if start := strings.LastIndexByte(line[:max(0, mentions[at].Start-quoteBytes/3)], ' '); start > 0 {
				line = "…" + line[start+1:]
			}
		}
	}
	return words.Clip(line, quoteBytes)
}

// named gives the requirements of one need that have one status.
func (c *Candidate) named(need Need, status Status) []string {
	var names []string
	for _, check := range c.Checks {
		if check.Need == need && check.Status == status {
			names = append(names, words.Clip(check.Requirement, 50))
		}
	}
	return names
}

func (c *Candidate) summary() string {
	var parts []string
	for _, need := range []Need{Must, Nice} {
		if met, all := c.tally(need); all > 0 {
			parts = append(parts, fmt.Sprintf("%d of %d %ss", met, all, strings.ReplaceAll(string(need), "_", "-")))
		}
	}
	summary := strings.Join(parts, ", ")
	for _, status := range []Status{NotMet, NotShown} {
		if names := c.named(Must, status); len(names) > 0 {
			summary += "; " + status.Words() + ": " + few(names, 3)
		}
	}
	if summary == "" {
		return "ranked by the similarity of the texts"
	}
	return summary
}

// Words is the status as a person reads it.
func (s Status) Words() string { return strings.ReplaceAll(string(s), "_", " ") }

func few(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Find gives the candidate whom a reference names: a rank, or anything that Pool.One takes.
func (r *Ranking) Find(ref string) (*Candidate, error) {
	if rank, err := strconv.Atoi(strings.TrimPrefix(ref, "#")); err == nil && len(ref) < 7 {
		if rank < 1 || rank > len(r.Candidates) {
			return nil, job.Errorf(job.NotFound, "there is no rank %d", rank).WithHint("The ranks go from 1 to %d.", len(r.Candidates))
		}
		return r.Candidates[rank-1], nil
	}
	person, err := r.Pool.One(ref)
	if err != nil {
		return nil, err
	}
	return r.Candidates[slices.IndexFunc(r.Candidates, func(c *Candidate) bool { return c.ID == person.ID })], nil
}

// Shortlist gives the advanced candidates and then the best who are not rejected, so many in all.
func (r *Ranking) Shortlist(size int) []*Candidate {
	var advanced, others []*Candidate
	for _, c := range r.Candidates {
		if c.Decision == Advance {
			advanced = append(advanced, c)
		} else if c.Decision != Reject {
			others = append(others, c)
		}
	}
	all := append(advanced, others...)
	return all[:min(len(all), size)]
}

// Differences says, for each candidate who has any, which requirements they meet and none of the others does.
func Differences(candidates []*Candidate) []string {
	var differences []string
	for _, c := range candidates {
		var alone []string
		for i, check := range c.Checks {
			if check.Status == Met && check.Need != Avoid && !slices.ContainsFunc(candidates, func(other *Candidate) bool { return other != c && other.Checks[i].Status == Met }) {
				alone = append(alone, check.Requirement)
			}
		}
		if len(alone) > 0 {
			differences = append(differences, "Only "+c.Name+" shows: "+few(alone, 8))
		}
	}
	return differences
}
