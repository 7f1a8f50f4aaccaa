package skill

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

const (
	// maxSkills keeps a posting that lists every skill from matching every profile.
	maxSkills = 40
	// maxDeclared and maxEntry bound what is read of a source's own list.
	maxDeclared = 100
	maxEntry    = 1000
	// headingWords is the most words of a heading, which may be twice as many before a colon.
	headingWords = 7
)

// OfPosting gives a posting's skills, each once, with how much the description wants it.
// Those of the title and the source's own list come first, then required, preferred and merely named ones.
func OfPosting(title string, declared []string, description string) []job.Skill {
	var t tally
	for _, mention := range find(title, inTitle) {
		t.add(job.Skill{Name: mention.Name, Need: job.Required, Declared: true})
	}
	for _, entry := range declared[:min(len(declared), maxDeclared)] {
		for _, name := range Resolve(words.Clip(entry, maxEntry)) {
			t.add(job.Skill{Name: name, Declared: true})
		}
	}
	t.describe(description)
	skills := slices.DeleteFunc(t.skills, func(s job.Skill) bool { return !s.Declared && slices.Contains(t.employers, s.Name) })
	slices.SortStableFunc(skills, func(a, b job.Skill) int { return cmp.Compare(weight(b), weight(a)) })
	return skills[:min(len(skills), maxSkills)]
}

func weight(s job.Skill) int {
	switch {
	case s.Declared:
		return 3
	case s.Need == job.Required:
		return 2
	case s.Need == job.Preferred:
		return 1
	}
	return 0
}

// tally gathers a posting's skills.
type tally struct {
	skills []job.Skill
	// employers are the tools that turn out to be the name of the employer, which repeats it everywhere.
	employers []string
}

func (t *tally) add(s job.Skill) {
	at := slices.IndexFunc(t.skills, func(known job.Skill) bool { return known.Name == s.Name })
	switch {
	case at < 0:
		t.skills = append(t.skills, s)
	case s.Need == job.Required || t.skills[at].Need == "":
		t.skills[at].Need = s.Need
	}
}

func (t *tally) describe(description string) {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	var section cue
	// A posting with no heading that ends its boilerplate would lose all its skills, so those are held in reserve.
	var reserve tally
	structured := false
	for line := range strings.SplitSeq(description, "\n") {
		r.read(line, inProse)
		t.noteEmployer(r)
		kind, alone := r.heading()
		if kind != 0 && (alone || section == cueBoilerplate) {
			section = kind
		}
		structured = structured || section != 0 && section != cueBoilerplate
		if kind = cmp.Or(kind, section); kind == cueBoilerplate {
			reserve.addLine(r, kind)
		} else {
			t.addLine(r, kind)
		}
	}
	if !structured && len(t.skills) < len(reserve.skills) {
		for _, s := range reserve.skills {
			t.add(s)
		}
	}
}

func (t *tally) noteEmployer(r *reader) {
	for _, c := range r.found {
		start, _ := r.span(&c)
		name := r.entries[c.entry-1].name
		proper := r.line[start] >= 'A' && r.line[start] <= 'Z' && c.end-c.first == 1 && name != strings.ToUpper(name)
		opens := c.first == 1 || c.first > 1 && strings.Contains(r.gap(c.first-1), ". ")
		if proper && opens && r.cueAt(c.first-1)&cueEmployer != 0 {
			t.employers = append(t.employers, name)
		}
	}
}

// addLine adds the skills of a line, sentence by sentence.
func (t *tally) addLine(r *reader, section cue) {
	found := r.found
	for first := 0; len(found) > 0; {
		end, all := first, cue(0)
		for ; end < len(r.tokens) && (end == first || !r.endsSentence(end)); end++ {
			all |= r.cues[end]
		}
		for ; len(found) > 0 && found[0].first < end; found = found[1:] {
			if all&cueNoise == 0 || section == cueRequired || section == cueWish {
				t.add(job.Skill{Name: r.entries[found[0].entry-1].name, Need: r.need(first, found[0].first, end, section)})
			}
		}
		first = end
	}
}

func (r *reader) endsSentence(token int) bool {
	gap := r.gap(token)
	return len(gap) > 1 && (strings.Contains(gap, ";") || strings.Contains(gap, ". ") && r.line[r.tokens[token].Start] <= 'Z' && r.tokens[token-1].End-r.tokens[token-1].Start > 1)
}

// need says how much the sentence of the tokens from first up to end wants the skill at one of them.
func (r *reader) need(first, at, end int, section cue) job.Need {
	var before, after cue
	for _, c := range r.cues[first:at] {
		before |= c
	}
	// What stands in later brackets, or after a demand, is about another skill: "SQL required, Python a plus".
	for i := at + 1; i < end && after&(cueDemand|cueWish) == 0; i++ {
		if strings.Contains(r.gap(i), "(") && r.cues[i]&(cueDemand|cueWish) == 0 {
			for i++; i < end && !strings.Contains(r.gap(i), ")"); {
				i++
			}
		}
		after |= r.cueAt(min(i, end-1))
	}
	switch {
	case section == cueWish || before&(cueWish|cueAside) != 0 && after&cueDemand == 0 || after&cueWish != 0:
		return job.Preferred
	case section == cueRequired || (before|after)&cueDemand != 0:
		return job.Required
	}
	return ""
}

// heading gives the kind of section that a line opens, if any, and whether the line holds nothing else.
func (r *reader) heading() (kind cue, alone bool) {
	label, rest, colon := strings.Cut(r.line, ":")
	count := 0
	for count < len(r.tokens) && r.tokens[count].End <= len(label) {
		kind |= r.cues[count]
		count++
	}
	alone = strings.TrimSpace(rest) == ""
	sentence := !colon && (strings.HasSuffix(label, ".") && !strings.HasSuffix(label, "..") || count > headingWords)
	if count == 0 || sentence || count > 2*headingWords || strings.HasPrefix(label, "- ") && (!colon || !alone) {
		return 0, false
	}
	// In a list without marks, "Payroll experience" is an entry and "SQL preferred" speaks only for itself.
	if !colon && len(r.found) > 0 && r.cues[0]&(cueAbout|cueBoilerplate) == 0 && !r.entries[r.found[0].entry-1].soft {
		return 0, false
	}
	switch {
	case kind&cueWish != 0 || kind&cueAside != 0 && alone && kind&cueBoilerplate == 0:
		return cueWish, alone
	case kind&cueBoilerplate != 0 && kind&cueRequired == 0:
		return cueBoilerplate, alone
	case kind&cueRequired != 0:
		return cueRequired, alone
	case kind&cueDuties != 0:
		return cueDuties, alone
	case r.cues[0]&cueAbout != 0:
		return cueBoilerplate, alone
	}
	return 0, false
}
