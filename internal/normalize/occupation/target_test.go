package occupation

import (
	"math/rand/v2"
	"slices"
	"testing"

	"jobsift/internal/job"
)

func TestSimilarity(t *testing.T) {
	for _, c := range []struct {
		wanted, title string
		least, most   float64
	}{
		{"Data Analyst", "Senior Data Analyst", 0.99, 1},
		{"Recruiter", "Talent Acquisition Partner", 0.9, 1},
		{"Truck Driver", "LKW-Fahrer", 0.9, 1},
		{"Software Engineer", "Backend Developer", 0.75, 0.95},
		{"Backend Engineer", "Software Engineer", 0.6, 0.85},
		{"SRE", "Platform Engineer", 0.5, 0.8},
		{"SRE", "Hardware Reliability Engineer", 0, 0.3},
		{"ML Engineer", "Product Manager, Machine Learning", 0, 0.35},
		{"Nurse", "Software Engineer", 0, Floor},
		{"Quibbler", "Senior Quibbler", 0.99, 1},
		{"", "Nurse", 0, Floor},
	} {
		if got := NewTarget([]string{c.wanted}, nil, nil).Similarity(c.title, nil); got < c.least || got > c.most {
			t.Errorf("%q for %q: %.2f, want %.2f to %.2f", c.title, c.wanted, got, c.least, c.most)
		}
	}
}

var concepts = []Concept{
	{Code: "a", Group: "7311", Titles: []string{"Quibbler", "Zorbist"}, Description: "Tunes quibs.", Related: []string{"b"}},
	{Code: "a", Group: "7311", Titles: []string{"Kwibbelaar"}},
	{Code: "b", Group: "7312", Titles: []string{"Flumper"}, Description: "Polishes quibs.", Tools: []string{"Flump"}},
	{Code: "c", Group: "2221", Titles: []string{"Nurse", "Verpleegkundige"}, Description: "Cares for patients."},
}

func TestATaxonomyLinksUnknownTitles(t *testing.T) {
	known := &Knowledge{Taxonomies: []*Taxonomy{OpenTaxonomy(Compile(concepts).Bytes())}}
	target := NewTarget([]string{"Quibbler"}, nil, known)
	same, abroad, near, far := target.Similarity("Zorbist", nil), target.Similarity("Kwibbelaar", nil), target.Similarity("Flumper", nil), target.Similarity("Nurse", nil)
	if min(same, abroad) < 0.6 || near >= same || near < Floor || far >= Floor {
		t.Errorf("same %.2f, abroad %.2f, near %.2f, far %.2f", same, abroad, near, far)
	}
	if got := NewTarget([]string{"Recruiter"}, nil, known).Similarity("Headhunter", nil); got < sameWork {
		t.Errorf("a title that the taxonomy lacks fell to %.2f", got)
	}
}

func TestOpenTaxonomyRefusesOtherBytes(t *testing.T) {
	compiled := Compile(concepts).Bytes()
	compiled[len(compiled)/2]++
	if OpenTaxonomy(compiled) != nil || OpenTaxonomy(nil) != nil {
		t.Error("damaged bytes were opened")
	}
}

func TestPostingsShowWhatATitleMeans(t *testing.T) {
	similarity := func(title string, companies ...string) float64 {
		known := &Knowledge{}
		for _, company := range companies {
			known.Postings = append(known.Postings, Posting{"Quibbler / Zorbist", company, []job.Occupation{{Name: "Welder", Weight: 1}}})
		}
		return NewTarget([]string{"Quibbler"}, nil, known).Similarity(title, nil)
	}
	if got := similarity("Welder", "A", "B", "C"); got < 0.6 {
		t.Errorf("their occupation: %.2f", got)
	}
	if many, one := similarity("Zorbist", "A", "B", "C"), similarity("Zorbist", "A", "A", "A"); many < Floor || one >= Floor {
		t.Errorf("a word beside it: %.2f from three employers, %.2f from one", many, one)
	}
	if got := SearchWords("Senior Director of Sales"); !slices.Equal(got, []string{"director", "sales"}) {
		t.Errorf("search words: %v", got)
	}
}

func TestTiersBoundSimilarity(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 2)), builtIn().all
	extras := []string{"", "", " Manager", ", Quibbler", " (Sales)", " Zorbist", " - Data"}
	title := func() string { return all[random.IntN(len(all))].name + extras[random.IntN(len(extras))] }
	for _, known := range []*Knowledge{nil, {Taxonomies: []*Taxonomy{Compile(concepts)}}} {
		for range 25 {
			target := NewTarget([]string{title(), title()}, nil, known)
			for range 100 {
				name := title()
				occupations := Classify(name, title(), nil)[:random.IntN(2)]
				tokens, bound := Tokens(name, occupations), Floor
				for _, tier := range slices.Backward(target.Tiers()) {
					if slices.ContainsFunc(tokens, func(token string) bool { return slices.Contains(tier.Tokens, token) }) {
						bound = tier.Best
					}
				}
				if got := target.Similarity(name, occupations); !(got >= 0 && got <= bound) || bound == Floor && got == Floor {
					t.Fatalf("%q scores %v, above its bound %v", name, got, bound)
				}
			}
		}
	}
}
