package app

import (
	"context"
	"maps"
	"slices"
	"sync"

	"jobsift/internal/normalize/occupation"
	"jobsift/internal/store"
)

// The postings that show how employers use a title are bounded, so that their cost does not grow with the store.
const (
	postingsOfTitle = 60
	titlesLookedUp  = 8
)

// openTaxonomies keeps the compiled taxonomies by the numbers of their indexes.
type openTaxonomies struct {
	mu       sync.Mutex
	byNumber map[int64]*occupation.Taxonomy
}

// Knowledge gives what this store adds to the built-in occupations, as far as it bears on these titles.
func (a *App) Knowledge(ctx context.Context, titles []string) (*occupation.Knowledge, error) {
	known := &occupation.Knowledge{}
	if len(titles) == 0 {
		return known, nil
	}
	err := a.Store.Read(ctx, func(r *store.Reader) (err error) {
		if known.Taxonomies, err = a.taxonomies(ctx, r); err != nil {
			return err
		}
		last := a.lastKnowledge.Load()
		if last != nil && last.stamp == r.Stamp() && slices.Equal(last.titles, titles) && slices.Equal(last.Taxonomies, known.Taxonomies) {
			known = last.Knowledge
			return nil
		}
		for _, title := range titles[:min(len(titles), titlesLookedUp)] {
			postings, err := r.LatestTitled(ctx, occupation.SearchWords(title), postingsOfTitle)
			if err != nil {
				return err
			}
			known.Postings = append(known.Postings, postings...)
		}
		a.lastKnowledge.Store(&keptKnowledge{known, r.Stamp(), slices.Clone(titles)})
		return nil
	})
	return known, err
}

// keptKnowledge is what was last gathered. It holds for the same titles while no job is written.
type keptKnowledge struct {
	*occupation.Knowledge
	stamp  int64
	titles []string
}

// taxonomies gives the store's compiled taxonomies. One that another release compiled is compiled again.
func (a *App) taxonomies(ctx context.Context, r *store.Reader) ([]*occupation.Taxonomy, error) {
	numbers, err := r.TaxonomyIndexes(ctx)
	if err != nil {
		return nil, err
	}
	open := &a.openTaxonomies
	open.mu.Lock()
	defer open.mu.Unlock()
	var all []*occupation.Taxonomy
	current := map[int64]*occupation.Taxonomy{}
	for _, kind := range slices.Sorted(maps.Keys(numbers)) {
		n := numbers[kind]
		t := open.byNumber[n]
		if t == nil {
			compiled, err := r.TaxonomyIndex(ctx, n)
			if err != nil {
				return nil, err
			}
			t = occupation.OpenTaxonomy(compiled)
		}
		if t == nil {
			editions, err := r.TaxonomyConcepts(ctx, kind)
			if err != nil {
				return nil, err
			}
			t = compileEditions(editions)
			a.Store.RefreshTaxonomyIndex(n, t.Bytes())
		}
		current[n] = t
		all = append(all, t)
	}
	open.byNumber = current
	return all, nil
}

func compileEditions(editions map[string][]occupation.Concept) *occupation.Taxonomy {
	var concepts []occupation.Concept
	for _, name := range slices.Sorted(maps.Keys(editions)) {
		concepts = append(concepts, editions[name]...)
	}
	return occupation.Compile(concepts)
}
