package rank

import (
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/words"
)

func TestExcerptKeepsWhatTellsMost(t *testing.T) {
	const posting = "About us\nWe were founded in a shed by two friends.\nWe cannot sponsor visas.\nDeine Aufgaben\n- Bake the morning's bread\n" +
		"What you'll bring:\n- Two years at an oven\nPerks\n- Free flour for all of the family"
	visas := []job.Evidence{{Fact: "sponsorship", Origin: job.FromText, Quote: "cannot sponsor visas"}}
	for name, c := range map[string]struct {
		evidence    []job.Evidence
		boilerplate map[string]bool
		limit       int
		want        string
	}{
		"all of it, where it fits": {nil, nil, 200, posting},
		"requirements first":       {nil, nil, 18, "What you'll bring:\n- Two years at an oven"},
		"then duties, in order":    {nil, nil, 28, "Deine Aufgaben\n- Bake the morning's bread\nWhat you'll bring:\n- Two years at an oven"},
		"no heading of what is gone": {nil, map[string]bool{"- Free flour for all of the family": true}, 200,
			strings.TrimSuffix(posting, "\nPerks\n- Free flour for all of the family")},
		"a fact, however often repeated": {visas, map[string]bool{"We cannot sponsor visas.": true}, 200, posting},
	} {
		if got := excerpt(posting, c.evidence, c.boilerplate, c.limit); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestExcerptCutsAnyTextToSize(t *testing.T) {
	for _, text := range []string{strings.Repeat("word ", 5000), strings.Repeat("One sentence of many. ", 500), strings.Repeat("看護師を募集します。", 500)} {
		if size := llm.Count(excerpt(text, nil, nil, 300)); size > 300 || size < 200 {
			t.Errorf("%.20q became %d tokens", text, size)
		}
	}
}

func TestQuotesAreFoundInThePosting(t *testing.T) {
	posting := words.Key("You’ll run Go services on Kubernetes, with JavaScript. 夜勤の看護師を募集")
	for quote, want := range map[string]bool{
		"you'll run go services": true, "Go services ... with JavaScript": true, "run…Go": true, "": true, "看護師": true,
		"Java": false, "JavaScript … Go services": false, "run Rust services": false,
	} {
		if quotes(posting, quote) != want {
			t.Errorf("%q: want %v", quote, want)
		}
	}
}
