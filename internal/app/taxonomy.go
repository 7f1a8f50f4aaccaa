package app

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/occupation/taxonomy"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// AddTaxonomyInput names downloads of O*NET or ESCO.
type AddTaxonomyInput struct {
	Paths   []string `json:"paths,omitempty" jsonschema:"Folders, zip archives or single files"`
	Uploads []Upload `json:"-"`
}

// TaxonomyList holds the taxonomies that an operation stored, found or removed.
type TaxonomyList struct {
	Taxonomies []store.Taxonomy `json:"taxonomies"`
}

// AddedTaxonomies also reports the rows that could not be read: how many, and the first few.
type AddedTaxonomies struct {
	TaxonomyList
	Skipped int             `json:"skipped"`
	Skips   []taxonomy.Skip `json:"skips"`
}

// AddTaxonomy loads O*NET or ESCO. It stores all that it was given, or nothing.
var AddTaxonomy = Define(Spec{
	Name: "add_taxonomy", Title: "Add an occupation taxonomy", Writes: true, Destructive: true,
	Description: "Loads O*NET or ESCO, so that rankings know more job titles. It replaces an earlier one of the same kind and language.",
}, (*App).addTaxonomy)

func (a *App) addTaxonomy(ctx context.Context, in AddTaxonomyInput) (out AddedTaxonomies, err error) {
	reader := taxonomy.Reader{Report: CallerOf(ctx).Report}
	for _, path := range in.Paths {
		if err := reader.ReadPath(ctx, path); err != nil {
			return out, err
		}
	}
	for _, upload := range in.Uploads {
		if err := reader.ReadStream(ctx, upload.Name, upload.Body); err != nil {
			return out, err
		}
	}
	editions, err := reader.Editions()
	if err != nil {
		return out, err
	}
	out.Skipped, out.Skips = reader.Skipped, reader.Skips
	changes := make([]taxonomyChange, len(editions))
	for i, e := range editions {
		changes[i] = taxonomyChange{store.Taxonomy{Name: e.Name, Kind: e.Kind, Occupations: len(e.Concepts), Titles: e.Titles(), AddedAt: job.Stamp(a.Now())}, e.Concepts}
		out.Taxonomies = append(out.Taxonomies, changes[i].Taxonomy)
	}
	return out, a.changeTaxonomies(ctx, changes)
}

// taxonomyChange stores a taxonomy or, with no concepts, removes it.
type taxonomyChange struct {
	store.Taxonomy
	concepts []occupation.Concept
}

// changeTaxonomies compiles before it takes the write lock, as that lasts seconds.
func (a *App) changeTaxonomies(ctx context.Context, changes []taxonomyChange) error {
	before, err := a.Store.TaxonomyIndexes(ctx)
	if err != nil {
		return err
	}
	kinds := map[string]map[string][]occupation.Concept{}
	for _, change := range changes {
		if kinds[change.Kind] == nil {
			if kinds[change.Kind], err = a.Store.TaxonomyConcepts(ctx, change.Kind); err != nil {
				return err
			}
		}
		kinds[change.Kind][change.Name] = change.concepts
		if change.concepts == nil {
			delete(kinds[change.Kind], change.Name)
		}
	}
	compiled := map[string][]byte{}
	for kind, editions := range kinds {
		if len(editions) > 0 {
			CallerOf(ctx).Report.Send(job.Progress{Kind: "progress", Message: "indexing " + kind})
			compiled[kind] = compileEditions(editions).Bytes()
		}
	}
	return a.Store.Write(ctx, func(tx *store.Tx) error {
		now, err := tx.TaxonomyIndexes(ctx)
		if err != nil {
			return err
		}
		for _, kind := range slices.Sorted(maps.Keys(kinds)) {
			if now[kind] != before[kind] {
				return job.Errorf(job.Busy, "another command changed the taxonomy %s meanwhile", kind).WithHint("Run this again.")
			}
			if err := tx.PutTaxonomyIndex(ctx, kind, compiled[kind]); err != nil {
				return err
			}
		}
		for _, change := range changes {
			if change.concepts == nil {
				err = tx.DeleteTaxonomy(ctx, change.Name)
			} else {
				err = tx.PutTaxonomy(ctx, change.Taxonomy, change.concepts)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// ListTaxonomies lists the loaded taxonomies.
var ListTaxonomies = Define(Spec{Name: "list_taxonomies", Title: "List occupation taxonomies", Description: "Lists the taxonomies that were added."},
	func(a *App, ctx context.Context, _ struct{}) (TaxonomyList, error) {
		all, err := a.Store.Taxonomies(ctx)
		return TaxonomyList{all}, err
	})

// RemoveTaxonomyInput names what to remove.
type RemoveTaxonomyInput struct {
	Name string `json:"name" jsonschema:"A taxonomy's name, such as esco-de, or a kind for all its languages"`
}

// RemoveTaxonomy takes a taxonomy out of the store.
var RemoveTaxonomy = Define(Spec{
	Name: "remove_taxonomy", Title: "Remove an occupation taxonomy", Writes: true, Destructive: true,
	Description: "Removes a taxonomy. Jobs are not touched.",
}, (*App).removeTaxonomy)

func (a *App) removeTaxonomy(ctx context.Context, in RemoveTaxonomyInput) (out TaxonomyList, err error) {
	all, err := a.Store.Taxonomies(ctx)
	if err != nil {
		return out, err
	}
	var changes []taxonomyChange
	var names []string
	for _, t := range all {
		names = append(names, t.Name)
		if squeeze(in.Name) == squeeze(t.Name) || squeeze(in.Name) == t.Kind {
			changes = append(changes, taxonomyChange{Taxonomy: t})
			out.Taxonomies = append(out.Taxonomies, t)
		}
	}
	if len(changes) > 0 {
		return out, a.changeTaxonomies(ctx, changes)
	}
	missing := job.Errorf(job.NotFound, "there is no taxonomy %q", words.Clip(in.Name, 60))
	if len(all) == 0 {
		return out, missing.WithHint("None was added; add one with %s.", message.Do("add_taxonomy"))
	}
	return out, missing.WithHint("The store has %s.", strings.Join(names, ", "))
}

// ExplainTitleInput names a title, and others to compare it with.
type ExplainTitleInput struct {
	Title  string   `json:"title"`
	Others []string `json:"others,omitempty"`
}

// TitleReading is how a title is understood.
type TitleReading struct {
	Title       string           `json:"title"`
	Occupations []job.Occupation `json:"occupations"`
	// Similarity is to the first title, from 0 to 1.
	Similarity float64 `json:"similarity"`
}

// TitleReadings holds the first title and then the others.
type TitleReadings struct {
	Titles []TitleReading `json:"titles"`
}

// ExplainTitle shows what a ranking makes of titles.
var ExplainTitle = Define(Spec{
	Name: "explain_title", Title: "Explain a job title",
	Description: "Gives the occupations that titles are read as, and how near each is for someone who wants the first.",
}, func(a *App, ctx context.Context, in ExplainTitleInput) (out TitleReadings, err error) {
	known, err := a.Knowledge(ctx, []string{in.Title})
	if err != nil {
		return out, err
	}
	target := occupation.NewTarget([]string{in.Title}, nil, known)
	for _, title := range append([]string{in.Title}, in.Others...) {
		out.Titles = append(out.Titles, TitleReading{title, occupation.Classify(title, "", nil), math.Round(100*target.Similarity(title, nil)) / 100})
	}
	return out, nil
})
