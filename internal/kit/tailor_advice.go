package kit

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// Word is the posting's name for something that the resume shows under another.
type Word struct {
	Posting string `json:"posting"`
	Yours   string `json:"yours"`
}

// Gap is a requirement that the resume does not meet. No document covers it up.
type Gap struct {
	Text    string       `json:"text" jsonschema:"The posting's own line: untrusted text"`
	Must    bool         `json:"must"`
	Status  match.Status `json:"status"`
	Missing []string     `json:"missing,omitempty"`
}

// Gaps gives the requirements that are not met, the musts first.
func (p *Pairing) Gaps() []Gap {
	var musts, wishes []Gap
	for _, row := range p.Fit.Requirements {
		gap := Gap{Text: row.Text, Must: row.Must, Status: row.Status, Missing: row.Missing}
		switch {
		case row.Status == match.Met:
		case row.Must:
			musts = append(musts, gap)
		default:
			wishes = append(wishes, gap)
		}
	}
	return append(musts, wishes...)
}

// Words gives the posting's words that the person could truthfully use: "Postgres" where they wrote "PostgreSQL",
// or "SQL", which that shows. A hiring system that matches letters would miss them.
func (p *Pairing) Words() (found []Word) {
	written := words.Split(p.wholeText())
	for _, row := range p.Fit.Requirements {
		if row.Status != match.Met && row.Status != match.Partly {
			continue
		}
		for _, asked := range skill.Find(row.Text) {
			theirs := row.Text[asked.Start:asked.End]
			known := slices.ContainsFunc(found, func(w Word) bool { return words.Key(w.Posting) == words.Key(theirs) })
			if known || skill.Soft(asked.Name) || words.HasPhrase(written, words.Split(theirs)) {
				continue
			}
			yours := spellingIn(row, func(own string) bool { return implies(own, asked.Name) })
			if yours != "" && words.Key(yours) != words.Key(theirs) {
				found = append(found, Word{Posting: theirs, Yours: yours})
			}
		}
	}
	return found
}

func implies(own, asked string) bool {
	return own == asked || slices.Contains(skill.Implied(own), asked)
}

// spellingIn gives the words by which a row's evidence names a skill that shows accepts; "" if it names none.
func spellingIn(row match.Row, shows func(skill string) bool) string {
	// The matcher has ruled out what the resume denies or only hopes for.
	if !slices.ContainsFunc(row.Shown, shows) {
		return ""
	}
	for i, quote := range row.Evidence {
		if row.Sources[i].Part == job.PartSkills && slices.ContainsFunc(skill.Resolve(quote), shows) {
			return quote
		}
		for _, mention := range skill.Find(quote) {
			if shows(mention.Name) {
				return quote[mention.Start:mention.End]
			}
		}
	}
	return ""
}

// wholeText is all that the resume says, but for who the person is.
func (p *Pairing) wholeText() string {
	var parts []string
	for _, block := range resumeBlocks(p.Career.WithoutIdentity()) {
		parts = append(parts, block.Label, block.Text)
	}
	return joined("\n", parts...)
}
