package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
)

// Language gives a language's English name from any common spelling or code; unknown ones come back trimmed.
func Language(name string) string {
	t := scan(name)
	if names := slices.Concat(t.names("language"), t.names("code")); len(names) > 0 {
		return names[0]
	}
	return strings.TrimSpace(name)
}

// Languages gives the English names of the languages that a plain text names, such as a resume's list of them.
func Languages(text string) []string { return scan(text).names("language") }

// LanguagesRequired gives the languages that a job description, as plain text, requires, as in Facts.Languages.
func LanguagesRequired(text string) []string { return values(distinct(scan(text).languages())) }

// WrittenIn gives the language that a plain text is wholly written in; "" if it is mixed, short or none that is known.
func WrittenIn(text string) string { return scan(text).language() }

func (r *reading) readLanguages(written string) {
	claims := r.title.requirements("language", job.Declared, func(s *sentence, run series) bool {
		apart := run.from > 0 && s.Gap(run.from) != "" && (run.to == len(s.Tokens) || s.Gap(run.to) != "")
		return apart || s.Within("speaks", run.from-2, run.to+2)
	})
	claims = append(claims, r.body.languages()...)
	if written != "" && written != "English" {
		claims = append(claims, claim{value: written, origin: job.Inferred, quote: "the posting is written in " + written})
	}
	r.Facts.Languages = r.require("languages", claims)
}

func (t text) languages() []claim {
	const before, after = 7, 4
	return t.requirements("language", job.FromText, func(s *sentence, run series) bool {
		return s.section != perks && (s.section != company || s.Has("you")) &&
			(s.Within("speaks", run.from-before, run.to+after) || s.Within("must", run.to, run.to+after))
	})
}

// language counts each language's commonest words.
func (t text) language() string {
	const least, perWords, lead = 5, 25, 3
	counts, total := map[string]int{}, 0
	for i := range t {
		total += len(t[i].Tokens)
		for h := range t[i].All("written") {
			counts[h.Value]++
		}
	}
	best := ""
	for name, count := range counts {
		if count > counts[best] || count == counts[best] && name < best {
			best = name
		}
	}
	if best == "English" && counts[best] >= least {
		return best
	}
	if counts[best] < max(least, total/perWords) || counts["English"]*lead > counts[best] {
		return ""
	}
	return best
}
