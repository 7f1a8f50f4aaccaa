package store

import (
	"context"
	"encoding/json"
	"strings"

	"jobsift/internal/normalize/occupation"
	"jobsift/internal/store/gen"
)

// Taxonomy describes a stored taxonomy in one language.
type Taxonomy struct {
	Name        string `json:"name"`
	Kind        string `json:"kind"`
	Occupations int    `json:"occupations"`
	Titles      int    `json:"titles"`
	AddedAt     string `json:"added_at"`
}

// Taxonomies lists the stored taxonomies by name.
func (r *Reader) Taxonomies(ctx context.Context) ([]Taxonomy, error) {
	rows, err := r.q.Taxonomies(ctx)
	all := make([]Taxonomy, len(rows))
	for i, row := range rows {
		all[i] = Taxonomy{row.Name, row.Kind, int(row.Occupations), int(row.Titles), row.AddedAt}
	}
	return all, err
}

// TaxonomyConcepts gives the concepts of each stored taxonomy of a kind, by its name.
func (r *Reader) TaxonomyConcepts(ctx context.Context, kind string) (map[string][]occupation.Concept, error) {
	rows, err := r.q.TaxonomyConcepts(ctx, kind)
	all := map[string][]occupation.Concept{}
	for _, row := range rows {
		var concepts []occupation.Concept
		if err := json.Unmarshal([]byte(row.Concepts), &concepts); err != nil {
			return nil, err
		}
		all[row.Name] = concepts
	}
	return all, err
}

// TaxonomyIndexes gives the number of each kind's compiled index. The number changes with the kind's content.
func (r *Reader) TaxonomyIndexes(ctx context.Context) (map[string]int64, error) {
	rows, err := r.q.TaxonomyIndexes(ctx)
	numbers := make(map[string]int64, len(rows))
	for _, row := range rows {
		numbers[row.Kind] = row.N
	}
	return numbers, err
}

// TaxonomyIndex gives a compiled index by its number.
func (r *Reader) TaxonomyIndex(ctx context.Context, n int64) ([]byte, error) {
	return r.q.TaxonomyIndex(ctx, n)
}

// LatestTitled gives the latest jobs whose titles have all these words, which come from words.Split.
func (r *Reader) LatestTitled(ctx context.Context, words []string, limit int) ([]occupation.Posting, error) {
	if len(words) == 0 {
		return nil, nil
	}
	rows, err := r.q.LatestTitled(ctx, gen.LatestTitledParams{Query: `title: ("` + strings.Join(words, `" AND "`) + `")`, Most: int64(limit)})
	postings := make([]occupation.Posting, len(rows))
	for i, row := range rows {
		postings[i] = occupation.Posting{Title: row.Title, Company: row.Company}
		if err := json.Unmarshal([]byte(row.Occupations), &postings[i].Occupations); err != nil {
			return nil, err
		}
	}
	return postings, err
}

// PutTaxonomy stores a taxonomy, in place of any of that name.
func (tx *Tx) PutTaxonomy(ctx context.Context, t Taxonomy, concepts []occupation.Concept) error {
	return tx.q.PutTaxonomy(ctx, gen.PutTaxonomyParams{
		Name: t.Name, Kind: t.Kind, Occupations: int64(t.Occupations), Titles: int64(t.Titles), AddedAt: t.AddedAt, Concepts: list(concepts),
	})
}

// DeleteTaxonomy removes a taxonomy by name.
func (tx *Tx) DeleteTaxonomy(ctx context.Context, name string) error {
	return tx.q.DeleteTaxonomy(ctx, name)
}

// PutTaxonomyIndex gives a kind a new compiled index; nil removes it.
func (tx *Tx) PutTaxonomyIndex(ctx context.Context, kind string, compiled []byte) error {
	if compiled == nil {
		return tx.q.DeleteTaxonomyIndex(ctx, kind)
	}
	return tx.q.PutTaxonomyIndex(ctx, gen.PutTaxonomyIndexParams{Kind: kind, Compiled: compiled})
}

// RefreshTaxonomyIndex keeps an index that was compiled again from the same concepts. It is best-effort.
func (s *Store) RefreshTaxonomyIndex(n int64, compiled []byte) {
	s.note(func(ctx context.Context, tx *Tx) error {
		return tx.q.RefreshTaxonomyIndex(ctx, gen.RefreshTaxonomyIndexParams{Compiled: compiled, N: n})
	})
}
