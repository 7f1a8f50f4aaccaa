package insight

import (
	"cmp"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
)

// MissingSkill is a skill, licence or language that fitting jobs ask for and the person does not show.
type MissingSkill struct {
	Skill    string `json:"skill"`
	Jobs     int    `json:"jobs"`
	Required int    `json:"required" jsonschema:"Jobs that say it is required"`
	OnlyGap  int    `json:"only_gap" jsonschema:"Jobs that require it, and nothing else that the person lacks"`
	// Counted are the row numbers of the jobs.
	Counted []int64 `json:"-"`
}

// AddGaps counts what is missing from a job's fit table. A requirement that is met has no gap, even if it names other
// ways to meet it: with Python, "Python or Java" does not ask for Java.
func (t *Tally) AddGaps(jobN int64, requirements []job.Requirement, rows []match.Row) {
	required := map[string]bool{}
	closesEveryGap := map[string]bool{}
	for i, row := range rows {
		for _, ask := range requirements[i].Asks {
			label := ask.Label()
			if row.Status == match.Met || !slices.Contains(row.Missing, label) {
				continue
			}
			lacksMore := func(other match.Row) bool { return other.IsGap() && !slices.Equal(other.Missing, []string{label}) }
			for _, name := range learnable(ask) {
				must := row.Must && !ask.Wish
				required[name] = required[name] || must
				closesEveryGap[name] = closesEveryGap[name] || must && !slices.ContainsFunc(rows, lacksMore)
			}
		}
	}
	for name, must := range required {
		gap := cmp.Or(t.missing[name], &MissingSkill{Skill: name})
		t.missing[name] = gap
		gap.Jobs++
		gap.Counted = append(gap.Counted, jobN)
		if must {
			gap.Required++
		}
		if closesEveryGap[name] {
			gap.OnlyGap++
		}
	}
}

// learnable gives the skills, licences and languages that would each satisfy an ask. Years, degrees and a posting's own
// phrases do not add up across jobs.
func learnable(ask job.Ask) (names []string) {
	if ask.Kind != job.AskSkill && ask.Kind != job.AskLicence && ask.Kind != job.AskLanguage {
		return nil
	}
	for _, option := range ask.Options {
		if option.Name != "" {
			names = append(names, option.Name)
		}
	}
	return names
}
