package app

import (
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestAPastedPostingIsReadFromItsFirstLines(t *testing.T) {
	for _, c := range []struct {
		name string
		in   AddInput
		want string
	}{
		{"one line each", AddInput{Text: "# Cook\nCrumb\nLyon, France\n\nYou cook lunch for sixty people."}, "Cook|Crumb|Lyon, France|"},
		{"a copied page", AddInput{Text: "Crumb logo\nShare\nCook\nCrumb · Lyon, France (On-site) · 2 days ago\nAbout the job\nParis"}, "Cook|Crumb|Lyon, France (On-site)|"},
		{"a company named after a city", AddInput{Text: "Cook\nBoston Bakers\nNew York\nhttps://example.com/1"}, "Cook|Boston Bakers|New York|https://example.com/1"},
		{"a place and no company", AddInput{Text: "Cook\nRemote\n"}, "Cook||Remote|"},
		{"title at company", AddInput{Text: "Cook at Crumb\nWe are a small bakery in the old town."}, "Cook|Crumb||"},
		{"labels in another language", AddInput{Text: "Junte-se a nós\n**Vaga:** Cozinheiro\nEmpresa: Crumb\nLocal: Recife, PE"}, "Cozinheiro|Crumb|Recife, PE|"},
		{"what is given stands", AddInput{Text: "Cook\nCrumb\nLyon", Company: "Loaf", Location: "Paris"}, "Cook|Loaf|Paris|"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, err := pastedRecord(t.Context(), c.in)
			if read := strings.Join([]string{r.Title, r.Company, strings.Join(r.Locations, ""), r.URL}, "|"); err != nil || read != c.want {
				t.Errorf("got %q, %v", read, err)
			}
		})
	}
}

func TestAddRefusesWhatIsNoPostingAndStoresNothing(t *testing.T) {
	s := newTestApp(t)
	for _, c := range []struct {
		name string
		in   AddInput
		code job.Code
	}{
		{"no text", AddInput{Text: " \n"}, job.InvalidArgument},
		{"only a link", AddInput{Text: "https://example.com/1"}, job.InvalidArgument},
		{"prose without a title", AddInput{Text: "We are a small bakery in the old town."}, job.InvalidArgument},
		{"a whole book", AddInput{Text: strings.Repeat("x", MaxPasted+1)}, job.TooLarge},
		{"an unknown profile", AddInput{Text: "Cook", ProfileRef: ProfileRef{ProfileName: "nobody"}}, job.NotFound},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := AddPosting.Call(t.Context(), s.App, atTerminal, c.in); !job.HasCode(err, c.code) {
				t.Errorf("got %v, want %s", err, c.code)
			}
		})
	}
	if stats := got(s, atTerminal, CorpusStats, struct{}{}); stats.Jobs != 0 {
		t.Errorf("%d jobs were stored", stats.Jobs)
	}
}
