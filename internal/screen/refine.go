package screen

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/resume"
	"jobsift/internal/words"
)

// Change amends the requirements: + makes something a must-have, ? a nice-to-have, and - drops it,
// or if it is no requirement, counts it against a candidate.
type Change struct {
	Sign string `json:"sign" jsonschema:"+ for a must-have, ? for a nice-to-have, - to drop a requirement or avoid something"`
	What string `json:"what" jsonschema:"A skill, licence, language, N years, or a few words that a resume would hold"`
}

var (
	signPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s,;])([-+?])`) })
	yearsPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(\d\d?)\+? ?(?:years?|yrs|anos|años|jahre|ans)\b`)
	})
)

// ParseChanges reads "+kafka -php ?machine learning". It gives none for plain words.
func ParseChanges(text string) []Change {
	text = strings.TrimSpace(text)
	signs := signPattern().FindAllStringSubmatchIndex(text, -1)
	if len(signs) == 0 || signs[0][0] != 0 {
		return nil
	}
	var changes []Change
	for i, m := range signs {
		end := len(text)
		if i+1 < len(signs) {
			end = signs[i+1][0]
		}
		changes = append(changes, Change{text[m[2]:m[3]], strings.Trim(text[m[3]:end], ` ,;"'`)})
	}
	return changes
}

// Dropping gives the change that drops one requirement. It fails once that is gone, where the same change would count against people.
func (b *Brief) Dropping(text string) ([]Change, error) {
	if !slices.ContainsFunc(b.Requirements, func(r Requirement) bool { return r.Text == text }) {
		return nil, job.Errorf(job.NotFound, "%q is not a requirement", words.Clip(text, 60)).WithHint("It may have been dropped already.")
	}
	return []Change{{"-", text}}, nil
}

// GuessChanges reads plain words with no model: the skills, licences and years in each clause, and whether it drops them.
func GuessChanges(text string) []Change {
	var changes []Change
	for clause := range strings.SplitSeq(strings.NewReplacer(" but ", ";", ", ", ";", ". ", ";", " and ", ";").Replace(text), ";") {
		sign := "+"
		if split := words.Split(clause); jobPhrases().Has("nice", split) {
			sign = "?"
		} else if jobPhrases().Has("drop", split) {
			sign = "-"
		} else if len(split) <= 2 && len(changes) > 0 {
			sign = changes[len(changes)-1].Sign
		}
		for _, what := range slices.Concat(skill.Resolve(clause), normalize.Licences(clause), yearsPattern().FindAllString(clause, 1)) {
			changes = append(changes, Change{sign, what})
		}
	}
	return changes
}

// requirementOf reads what a reviewer names.
func requirementOf(what string) Requirement {
	if m := yearsPattern().FindStringSubmatch(what); m != nil {
		years, _ := strconv.Atoi(m[1])
		return yearsRequirement(years)
	}
	split, r := words.Split(what), Requirement{Text: words.Clip(what, 160), Kind: KindStatement}
	var skills []string
	for part := range strings.SplitSeq(what, job.Or) {
		skills = append(skills, skill.Resolve(part)...)
	}
	switch licences, degree := normalize.Licences(what), resume.DegreeIn(split); {
	case len(licences) > 0:
		r.Kind, r.Any = KindLicence, licences
	case len(split) <= 3 && len(normalize.Languages(what)) > 0:
		r.Kind, r.Any = KindLanguage, normalize.Languages(what)
	case len(skills) == 1+strings.Count(what, job.Or):
		r.Kind, r.Any = KindSkill, skills
	case degree > 0:
		r.Text, r.Kind, r.Least = "Degree: "+resume.Degrees[degree-1], KindDegree, degree
	}
	if r.Any != nil {
		r.Text = strings.Join(r.Any, job.Or)
	}
	return r
}

// Apply makes the changes, all or none, and says what each did.
func (b *Brief) Apply(changes []Change) (done []string, err error) {
	next := Brief{b.Title, b.Text, slices.Clone(b.Requirements), slices.Clone(b.Dropped), b.Fingerprint}
	for _, change := range changes {
		if resume.NamesTrait(change.What) {
			return nil, job.Errorf(job.InvalidArgument, "%q is about who a person is, which never counts", words.Clip(change.What, 60)).WithHint("Ask for what the work needs.")
		}
		if len(textTerms(change.What)) == 0 && len(skill.Resolve(change.What)) == 0 || !slices.Contains([]string{"+", "-", "?"}, change.Sign) {
			return nil, job.Errorf(job.InvalidArgument, "%q names nothing", words.Clip(change.Sign+change.What, 60)).WithHint("Write +skill, -skill or ?skill.")
		}
		done = append(done, next.apply(change))
	}
	if len(next.Requirements) > 2*maxRequirements {
		return nil, job.Errorf(job.TooLarge, "a review holds at most %d requirements", 2*maxRequirements).WithHint("Drop some with -skill.")
	}
	next.sort()
	*b = next
	return done, nil
}

func (b *Brief) apply(change Change) string {
	r, typed := requirementOf(change.What), words.Split(change.What)
	at := slices.IndexFunc(b.Requirements, func(has Requirement) bool {
		return words.Key(has.Text) == words.Key(r.Text) || words.Key(has.Text) == words.Key(change.What) || r.Kind == KindYears && has.Kind == KindYears
	})
	if at < 0 && change.Sign == "-" {
		at = slices.IndexFunc(b.Requirements, func(has Requirement) bool {
			return len(r.Any) > 0 && slices.Contains(has.Any, r.Any[0]) || has.Kind != KindRole && has.Kind != KindSkill && words.HasPhrase(words.Split(has.Text), typed)
		})
	}
	if at >= 0 {
		old := b.Requirements[at]
		if b.Requirements = slices.Delete(b.Requirements, at, at+1); change.Sign == "-" {
			if len(old.Any) > 1 && len(r.Any) == 1 {
				old.Any = slices.DeleteFunc(slices.Clone(old.Any), func(name string) bool { return name == r.Any[0] })
				old.Text = strings.Join(old.Any, job.Or)
				b.Requirements, old = append(b.Requirements, old), r
			}
			if old.Kind == KindSkill {
				b.Dropped = append(b.Dropped, old.Text)
			}
			return "dropped: " + old.Text
		}
		if r.Kind != KindYears {
			r = old
		}
	}
	b.Dropped = slices.DeleteFunc(b.Dropped, func(text string) bool { return text == r.Text && change.Sign != "-" })
	r.Added, r.Need = true, map[string]Need{"+": Must, "?": Nice, "-": Avoid}[change.Sign]
	b.Requirements = append(b.Requirements, r)
	return strings.ReplaceAll(string(r.Need), "_", "-") + ": " + r.Text
}

// Move is a candidate whose rank a refinement changed.
type Move struct {
	ID    string  `json:"id"`
	Name  string  `json:"name"`
	File  string  `json:"file"`
	From  int     `json:"from"`
	To    int     `json:"to"`
	Score float64 `json:"score"`
}

// MovesSince notes how far each candidate rose, and gives those who are, or were, among the first rows and have changed places.
func (r *Ranking) MovesSince(before *Ranking, rows int) []Move {
	was := map[string]int{}
	for _, c := range before.Candidates {
		was[c.ID] = c.Rank
	}
	var moves []Move
	for _, c := range r.Candidates {
		from := was[c.ID]
		if c.Rise = from - c.Rank; c.Rise != 0 && min(from, c.Rank) <= rows {
			moves = append(moves, Move{c.ID, c.Name, c.File, from, c.Rank, c.Score})
		}
	}
	return moves
}
