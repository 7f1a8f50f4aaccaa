package screen

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/requirement"
	"jobsift/internal/resume"
	"jobsift/internal/words"
)

// Has reports whether a text is, letter for letter, one of the job's requirements.
func (j *Job) Has(text string) bool {
	return slices.ContainsFunc(j.Requirements, func(r Requirement) bool { return r.Text == text })
}

// Apply makes the changes, all or none, and says what each did.
func (j *Job) Apply(changes []Change) (done []message.Message, err error) {
	next := *j
	next.Requirements = slices.Clone(j.Requirements)
	next.Dropped = slices.Clone(j.Dropped)
	for _, change := range changes {
		if err := next.check(change); err != nil {
			return nil, err
		}
		done = append(done, next.apply(change))
	}
	if len(next.Requirements) > maxRequirements {
		return nil, job.Errorf(job.TooLarge, "a review holds at most %d requirements", maxRequirements).WithHint("Drop some with -skill.")
	}
	next.sortRequirements()
	*j = next
	return done, nil
}

func (j *Job) check(change Change) error {
	if words.Key(change.What) == "" || !slices.Contains([]string{SignMust, SignNice, SignDrop, SignKnockOut}, change.Sign) {
		return job.Errorf(job.InvalidArgument, "%q names nothing", words.Clip(change.Sign+change.What, 60)).
			WithHint("Write +skill, -skill, ?skill or !skill.")
	}
	if resume.NamesTrait(change.What) && (change.Sign != SignDrop || !j.Has(change.What)) {
		return job.Errorf(job.InvalidArgument, "%q is about who a person is, which never counts", words.Clip(change.What, 60)).
			WithHint("Ask for what the work needs.")
	}
	return nil
}

// typed reads a recruiter's own words. A skill or a language alone gets its usual spelling.
func (j *Job) typed(what string) Requirement {
	const longestText = 160
	read := requirement.Typed(j.Title, what)
	r := Requirement{Text: words.Clip(what, longestText), Weight: max(read.Weight, job.CoreWeight), Asks: read.Asks, Added: true}
	if names := read.Names(); len(names) == 1 && len(read.Asks) == 1 && read.Kind() != job.AskYears && len(words.Split(what)) <= len(words.Split(names[0])) {
		r.Text = names[0]
	}
	return r
}

func (j *Job) apply(change Change) message.Message {
	r := j.typed(change.What)
	if change.Sign == SignDrop {
		if dropped := j.drop(r, change.What); len(dropped) > 0 {
			return message.New("dropped: %s", listOf(dropped))
		}
	}
	replaced := ""
	place := len(j.Requirements)
	if at := j.find(r, change.What); at >= 0 {
		place = at
		old := j.Requirements[at]
		j.Requirements = slices.Delete(j.Requirements, at, at+1)
		if yearsOf(r) == 0 || yearsOf(r) == yearsOf(old) {
			r.Text = old.Text
			r.Asks = old.Asks
		} else {
			replaced = old.Text
		}
	}
	r.Need = map[string]Need{SignMust: Must, SignKnockOut: Must, SignNice: Nice, SignDrop: Avoid}[change.Sign]
	r.KnockOut = change.Sign == SignKnockOut
	if r.Need == Nice {
		r.Weight = 1
	}
	if r.Need != Avoid {
		j.Dropped = slices.DeleteFunc(j.Dropped, func(text string) bool { return text == r.Text })
	}
	j.Requirements = slices.Insert(j.Requirements, place, r)
	if replaced != "" {
		return message.New("%s, in place of “%s”", r.announce(), replaced)
	}
	return r.announce()
}

func (r Requirement) announce() message.Message {
	switch {
	case r.KnockOut:
		return message.New("knock-out: %s", r.Text)
	case r.Need == Must:
		return message.New("must-have: %s", r.Text)
	case r.Need == Nice:
		return message.New("nice-to-have: %s", r.Text)
	}
	return message.New("avoid: %s", r.Text)
}

func yearsOf(r Requirement) (years float64) {
	for _, ask := range r.Asks {
		years = max(years, ask.Years)
	}
	return years
}

// find gives the place of the requirement that a typed one is about, or -1: the one with its text, else with the same
// skills, licences or languages, else with its words. "3 years of Python" is about "Python" and about "5 years of Python";
// "3 years" is about years in no named skill.
func (j *Job) find(typed Requirement, what string) int {
	read := typed.forMatcher()
	sameText := func(has Requirement) bool {
		return words.Key(has.Text) == words.Key(what) || words.Key(has.label()) == words.Key(what)
	}
	sameSubject := func(has Requirement) bool {
		stored := has.forMatcher()
		if len(read.Names()) > 0 {
			return slices.Equal(stored.Names(), read.Names()) && (stored.Kind() == read.Kind() || yearsOf(typed) > 0) && len(has.Asks) == 1
		}
		const bareYearsWords = 4 // "5+ years of experience"
		return yearsOf(typed) > 0 && yearsOf(has) > 0 && len(stored.Names()) == 0 && len(has.Asks) == 1 && len(words.Split(what)) <= bareYearsWords
	}
	hasWords := func(has Requirement) bool {
		return len(read.Names()) == 0 && yearsOf(typed) == 0 && words.HasPhrase(words.Split(has.Text), words.Split(what))
	}
	for _, matches := range []func(Requirement) bool{sameText, sameSubject, hasWords} {
		if at := slices.IndexFunc(j.Requirements, matches); at >= 0 {
			return at
		}
	}
	return -1
}

// drop removes what a typed requirement is about, and says what went. A skill goes from every line that names it:
// "-aws" leaves "Docker" of "Docker and AWS".
func (j *Job) drop(typed Requirement, what string) (dropped []string) {
	names := typed.forMatcher().Names()
	at := j.find(typed, what)
	if at < 0 && yearsOf(typed) > 0 {
		at = slices.IndexFunc(j.Requirements, func(has Requirement) bool { return yearsOf(has) == yearsOf(typed) })
	}
	if at < 0 && typed.forMatcher().Kind() == job.AskDegree {
		at = slices.IndexFunc(j.Requirements, func(has Requirement) bool { return has.forMatcher().Kind() == job.AskDegree })
	}
	whole := j.Has(what)
	if at >= 0 {
		old := j.Requirements[at]
		if old.Need != Avoid && old.forMatcher().Kind() == job.AskSkill {
			j.Dropped = append(j.Dropped, old.forMatcher().Names()...)
		}
		dropped = append(dropped, old.Text)
		j.Requirements = slices.Delete(j.Requirements, at, at+1)
	}
	if len(names) != 1 || yearsOf(typed) > 0 || whole && what != names[0] {
		return dropped
	}
	var kept []Requirement
	for _, has := range j.Requirements {
		if !slices.Contains(has.forMatcher().Names(), names[0]) {
			kept = append(kept, has)
			continue
		}
		if rest, left := has.without(names[0]); left {
			kept = append(kept, rest)
			dropped = append(dropped, names[0])
		} else {
			dropped = append(dropped, has.Text)
		}
		j.Dropped = append(j.Dropped, names[0])
	}
	j.Requirements = kept
	return slices.Compact(dropped)
}

// without gives what is left of a requirement when one of its names goes, and whether anything is.
func (r Requirement) without(name string) (rest Requirement, left bool) {
	rest = r
	rest.Asks = nil
	for _, ask := range r.Asks {
		had := len(ask.Options)
		ask.Options = slices.DeleteFunc(slices.Clone(ask.Options), func(option job.Option) bool { return option.Name == name })
		ask.Count = min(ask.Count, len(ask.Options))
		if len(ask.Options) > 0 || had == 0 {
			rest.Asks = append(rest.Asks, ask)
		}
	}
	labels := make([]string, len(rest.Asks))
	for i, ask := range rest.Asks {
		labels[i] = ask.Label()
	}
	rest.Text = strings.Join(labels, ", ")
	return rest, len(rest.Asks) > 0
}
