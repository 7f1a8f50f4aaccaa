package cli

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/profile"
)

// question is one thing that init asks. Its answer sets a key of the profile.
type question struct {
	text, key string
	// filled gives the answer that the profile has, and value turns a typed one into the key's value.
	filled func(job.Profile) string
	value  func(answer string) any
}

// noAnswer clears an answer that is filled in.
const noAnswer = "-"

var questions = []question{
	{
		text: "Which work are you looking for? (titles, with ; between them)", key: "target_titles",
		filled: func(p job.Profile) string { return strings.Join(p.TargetTitles, "; ") },
		value:  func(answer string) any { return entries(answer, true) },
	},
	{
		text: "Where do you live, or would you work? (City, Country; with ; between several)", key: "locations",
		filled: func(p job.Profile) string { return strings.Join(p.Locations, "; ") },
		value:  func(answer string) any { return entries(answer, false) },
	},
	{
		text: "Only remote jobs?", key: "remote_required",
		filled: func(p job.Profile) string { return yesOrNo(p.RemoteRequired) }, value: truth,
	},
	{
		text: "The least pay that you would take? (such as 48/hour or 90k)", key: "minimum_salary",
		filled: leastPay, value: func(answer string) any { return answer },
	},
	{
		text: "Do you need an employer to sponsor a visa?", key: "needs_sponsorship",
		filled: func(p job.Profile) string { return yesOrNo(p.NeedsSponsorship) }, value: truth,
	},
}

// askProfile asks each question until its answer can be read. With no title given, it asks nothing more.
func (s *session) askProfile(p job.Profile) job.Profile {
	answers := bufio.NewReader(s.stdin)
	s.notef("Enter keeps the answer in brackets, and %s clears it.", noAnswer)
	for _, q := range questions {
		for {
			answer := s.prompt(answers, fmt.Sprintf("%s [%s]", q.text, q.filled(p)))
			if answer == "" {
				break
			}
			fields := profile.Fields{q.key: q.value(answer)}
			if answer == noAnswer {
				fields[q.key] = nil
			}
			changed, err := profile.Overlay(p, fields)
			if err == nil {
				p = changed
				break
			}
			s.notef("%s", job.AsError(err).WithItsHint())
		}
		if len(p.TargetTitles) == 0 && p.Career == nil {
			break
		}
	}
	return p
}

// entries cuts an answer at its semicolons or, if it has none and commas may part entries, at those.
func entries(answer string, atCommas bool) []any {
	separator := ";"
	if atCommas && !strings.Contains(answer, separator) {
		separator = ","
	}
	var all []any
	for entry := range strings.SplitSeq(answer, separator) {
		all = append(all, entry)
	}
	return all
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// truth reads y and n; any other answer stays as it is, for the decoder to take or refuse.
func truth(answer string) any {
	if at := slices.Index([]string{"n", "y"}, strings.ToLower(answer)); at >= 0 {
		return at == 1
	}
	return answer
}
