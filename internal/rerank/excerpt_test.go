package rerank

import (
	"strings"
	"testing"

	"jobsift/internal/llm"
	"jobsift/internal/match"
	"jobsift/internal/words"
)

func TestADigestOpensWithTheFitTableAndLeavesOutTheEmployersStory(t *testing.T) {
	const posting = "About us\nWe were founded in a shed by two friends.\nResponsibilities\n- Bake the morning's bread\n" +
		"Requirements\n- Sourdough is a plus\n- Two years at an oven\nPerks\n- Free flour for all of the family"
	table := []match.Row{
		{Text: "Sourdough is a plus", Status: match.NotShown},
		{Text: "Two years at an oven", Must: true, Status: match.Met, Evidence: []string{"Baked at my mother's"}},
	}
	for name, c := range map[string]struct {
		table []match.Row
		limit int
		want  string
	}{
		"musts, wishes, duties":  {table, 200, "+ Two years at an oven\n? nice: Sourdough is a plus\nBake the morning's bread"},
		"the musts come first":   {table, 12, "+ Two years at an oven"},
		"no requirement is read": {nil, 200, "Sourdough is a plus\nTwo years at an oven\nBake the morning's bread"},
	} {
		if got := digest(c.table, posting, c.limit); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestExcerptCutsAnyTextToSize(t *testing.T) {
	for _, text := range []string{strings.Repeat("word ", 5000), strings.Repeat("One sentence of many. ", 500), strings.Repeat("看護師を募集します。", 500)} {
		if size := llm.Count(digest(nil, text, 300)); size > 300 || size < 200 {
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
