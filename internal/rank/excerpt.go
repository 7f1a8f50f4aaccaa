package rank

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/words"
)

//go:embed excerpt_headings.txt
var headingFile string

// worth orders the passages of a description by what they tell of a fit, most first.
type worth int

const (
	worthRequirement worth = iota
	worthDuty
	worthListed
	worthProse
	worthAside
)

const (
	// neighbours is how many of an employer's other roles are searched for its boilerplate.
	neighbours     = 6
	longestHeading = 70
	// longestPassage, in bytes, is the size above which a paragraph is taken a sentence at a time.
	longestPassage = 400
	// leastPassage, in tokens, is the size up to which a passage is kept whole or not at all.
	leastPassage = 40
)

type headingPhrase struct {
	words []string
	worth worth
}

var headingPhrases = sync.OnceValue(func() (phrases []headingPhrase) {
	kinds := map[string]worth{"[requirements]": worthRequirement, "[duties]": worthDuty, "[asides]": worthAside}
	var kind worth
	for line := range strings.Lines(headingFile) {
		if next, opens := kinds[strings.TrimSpace(line)]; opens {
			kind = next
		} else if phrase := words.Split(line); len(phrase) > 0 && line[0] != '#' {
			phrases = append(phrases, headingPhrase{phrase, kind})
		}
	}
	return phrases
})

type passage struct {
	text  string
	worth worth
	// under is the index of the passage's heading, which is kept with it; -1 for none. A heading is under itself.
	under int
}

// passagesOf splits a description, and rates each passage by the section that it stands in.
func passagesOf(description string) (passages []passage) {
	section, under := worthProse, -1
	for line := range strings.Lines(description) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		listed := strings.HasPrefix(line, "- ")
		if kind, opens := sectionOf(line); opens && !listed {
			section, under = kind, len(passages)
		}
		rated := section
		if listed && section == worthProse {
			rated = worthListed
		}
		for _, text := range sentencesOf(line) {
			passages = append(passages, passage{text, rated, under})
		}
	}
	return passages
}

func sectionOf(line string) (kind worth, opens bool) {
	if len(line) > longestHeading || strings.HasSuffix(line, ".") && !strings.HasSuffix(line, "...") {
		return 0, false
	}
	split := words.Split(line)
	for _, phrase := range headingPhrases() {
		if words.HasPhrase(split, phrase.words) {
			return phrase.worth, true
		}
	}
	return worthProse, strings.HasSuffix(line, ":")
}

func sentencesOf(line string) []string {
	if len(line) <= longestPassage {
		return []string{line}
	}
	return strings.Split(strings.NewReplacer(". ", ".\n", "。", "。\n").Replace(line), "\n")
}

// boilerplateOf gives the passages that most of an employer's other descriptions hold, and at least two.
func boilerplateOf(others []string) map[string]bool {
	counts := map[string]int{}
	for _, other := range others {
		seen := map[string]bool{}
		for _, p := range passagesOf(other) {
			if !seen[p.text] {
				seen[p.text] = true
				counts[p.text]++
			}
		}
	}
	repeated := map[string]bool{}
	for text, n := range counts {
		repeated[text] = n >= 2 && 2*n >= len(others)
	}
	return repeated
}

// excerpt cuts a description to limit tokens, in its own order: boilerplate goes, and then what tells least.
// Listed requirements and duties, and the evidence of a fact, stay however often the employer repeats them.
func excerpt(description string, evidence []job.Evidence, boilerplate map[string]bool, limit int) string {
	passages := passagesOf(description)
	var order []int
	for i := range passages {
		p := &passages[i]
		proves := slices.ContainsFunc(evidence, func(e job.Evidence) bool { return provesFact(p.text, e) })
		if proves {
			p.worth = min(p.worth, worthDuty)
		}
		if proves || p.worth <= worthDuty && (p.under == i || strings.HasPrefix(p.text, "- ")) || !boilerplate[p.text] {
			order = append(order, i)
		}
	}
	// A heading comes with the first passage under it; one that has none may be a statement, and stands by itself.
	order = slices.DeleteFunc(order, func(i int) bool { return passages[i].under == i && i+1 < len(passages) && passages[i+1].under == i })
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(passages[a].worth, passages[b].worth) })
	kept, left := make([]string, len(passages)), limit
	for done, i := range order {
		// One long passage may not crowd out the rest; the slack is for its heading.
		p := passages[i]
		text := llm.Clip(p.text, max(limit/3, leastPassage, left/(len(order)-done)-leastPassage/2))
		cost, headed := llm.Count(text)+1, p.under >= 0 && p.under != i && kept[p.under] == ""
		if headed {
			cost += llm.Count(passages[p.under].text) + 1
		}
		if cost > left {
			continue
		}
		if kept[i], left = text, left-cost; headed {
			kept[p.under] = passages[p.under].text
		}
	}
	return joinSet(kept, "\n")
}

func provesFact(text string, e job.Evidence) bool {
	quote := strings.Trim(e.Quote, "… ")
	return e.Origin == job.FromText && e.Fact != "skills" && quote != "" && strings.Contains(text, quote)
}
