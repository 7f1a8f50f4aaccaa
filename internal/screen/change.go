package screen

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/requirement"
	"jobsift/internal/words"
)

// The signs of a Change.
const (
	SignMust     = "+"
	SignNice     = "?"
	SignDrop     = "-"
	SignKnockOut = "!"
)

// Change amends a review's requirements. SignDrop drops one, or if there is none, counts the thing against a candidate.
type Change struct {
	Sign string `json:"sign" jsonschema:"+ for a must-have, ! for one without which nobody is taken, ? for a nice-to-have, - to drop a requirement or avoid something"`
	What string `json:"what" jsonschema:"A skill, licence, language, N years of something, or a few words that a resume would hold"`
}

var signPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s,;])([-+?!])`) })

// ParseChanges reads "+kafka -php ?machine learning". It gives none for plain words.
func ParseChanges(text string) []Change {
	text = strings.TrimSpace(text)
	signs := signPattern().FindAllStringSubmatchIndex(text, -1)
	if len(signs) == 0 || signs[0][0] != 0 {
		return nil
	}
	var changes []Change
	for i, found := range signs {
		end := len(text)
		if i+1 < len(signs) {
			end = signs[i+1][0]
		}
		changes = append(changes, Change{text[found[2]:found[3]], strings.Trim(text[found[3]:end], ` ,;"'`)})
	}
	return changes
}

// GuessChanges reads plain words with no model: the skills, licences, languages, degrees and years in each clause,
// and whether the clause wants, welcomes or drops them. A short clause follows the one before it, as in "no PHP and Perl".
func GuessChanges(text string) []Change {
	const shortClause = 2
	var changes []Change
	for _, clause := range clauses(text) {
		sign, rest := signOf(clause)
		switch {
		case sign != "":
		case len(changes) > 0 && len(words.Split(clause)) <= shortClause:
			sign = changes[len(changes)-1].Sign
		default:
			sign = SignMust
		}
		for _, ask := range requirement.Typed("", rest).Asks {
			if ask.Kind != job.AskExperience {
				changes = append(changes, Change{sign, ask.Label()})
			}
		}
	}
	return changes
}

// signOf finds the words of a clause that stand for a sign, and gives the clause without them.
func signOf(clause string) (sign, rest string) {
	signs := map[string]string{"knockout": SignKnockOut, "nice": SignNice, "drop": SignDrop}
	sentence := vocabulary.In(language.Any).Read(clause)
	hits := sentence.Longest()
	at := slices.IndexFunc(hits, func(hit language.Hit) bool { return signs[hit.Kind] != "" })
	if at < 0 {
		return "", clause
	}
	start, end := sentence.Span(hits[at].From, hits[at].To)
	return signs[hits[at].Kind], strings.TrimSpace(clause[:start] + " " + clause[end:])
}
