package app

import (
	"context"
	"slices"
	"strings"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// SourceHealth is a source and how its last sync went.
type SourceHealth struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Health is new, ok, failing or paused.
	Health       string     `json:"health" jsonschema:"new (never synced), ok, failing or paused"`
	OpenPostings int        `json:"open_postings"`
	SyncedAt     string     `json:"synced_at,omitempty"`
	Failures     int        `json:"failures,omitempty" jsonschema:"Syncs that failed in a row"`
	PausedUntil  string     `json:"paused_until,omitempty"`
	LastError    *job.Error `json:"last_error,omitempty"`
	Note         string     `json:"note,omitempty"`
	Titles       []string   `json:"titles,omitempty"`
	Places       []string   `json:"places,omitempty"`
	// Endpoint is shown to the owner alone.
	Endpoint string `json:"endpoint,omitempty"`
}

// SourcesOutput lists sources, by name.
type SourcesOutput struct {
	Sources []SourceHealth `json:"sources"`
	More
}

// ListSources gives each source's health.
var ListSources = Define(Spec{
	Name: "list_sources", Title: "List sources", Toolsets: []Toolset{ToolsetSetup},
	Description: "Lists the boards and feeds that sync_sources reads, with each one's health, open postings, last sync and last error. At most 25 a call.",
}, func(a *App, ctx context.Context, in Page) (out SourcesOutput, err error) {
	offset, limit, err := in.Bounds(ctx, RowLimit(ctx))
	if err != nil {
		return out, err
	}
	sources, err := a.Store.Sources(ctx)
	if err != nil {
		return out, err
	}
	if len(sources) == 0 {
		out.Hint = noSources()
	}
	rows, err := a.sourceHealth(ctx, sources[min(offset, len(sources)):min(offset+limit+1, len(sources))])
	out.Sources, out.NextCursor = CutPage(ctx, rows, offset, limit)
	return out, err
})

func noSources() message.Message {
	return message.New("There are no sources yet. Add the open feeds with %s, or an employer's board with %s.", message.Do("add_default_sources"), message.Do("add_source"))
}

func (a *App) sourceHealth(ctx context.Context, sources []store.Source) (rows []SourceHealth, err error) {
	for _, s := range sources {
		row := SourceHealth{
			Name: s.Name, Kind: s.Kind, Health: "ok", SyncedAt: job.Stamp(s.SyncedAt), Failures: s.Failures, LastError: s.Failure,
			Note: s.Note, Titles: s.Titles, Places: s.Places,
		}
		switch {
		case a.Now().Before(s.PausedUntil):
			row.Health = "paused"
			row.PausedUntil = job.Stamp(s.PausedUntil)
		case s.Failure != nil:
			row.Health = "failing"
		case s.SyncedAt.IsZero():
			row.Health = "new"
		}
		if CallerOf(ctx).Owner {
			row.Endpoint = s.Endpoint
		}
		if row.OpenPostings, err = a.Store.CountOpenPostings(ctx, s.PostingSource); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// pickSources finds sources by name, by what they were added as, or where byKind allows it by their kind.
func pickSources(ctx context.Context, sources []store.Source, names []string, byKind bool) ([]store.Source, error) {
	picked := map[string]bool{}
	for _, name := range names {
		ref, address, _ := source.Resolve(name)
		found := false
		for _, s := range sources {
			if strings.EqualFold(s.Name, name) || byKind && strings.EqualFold(s.Kind, name) ||
				ref.Kind != nil && s.Name == ref.Name() || address != nil && s.Board == address.String() {
				picked[s.Name], found = true, true
			}
		}
		if found {
			continue
		}
		missing := job.Errorf(job.NotFound, "no source is named %q", words.Clip(name, 80))
		if len(sources) == 0 {
			return nil, missing.WithHint("%s", noSources())
		}
		known := make([]string, len(sources))
		for i, s := range sources {
			known[i] = s.Name
		}
		return nil, missing.WithHint("Did you mean %q? See them all with %s.", words.Nearest(words.Clip(name, 80), known), message.Do("list_sources"))
	}
	return slices.DeleteFunc(sources, func(s store.Source) bool { return !picked[s.Name] }), nil
}

// SourceNames names sources that were added.
type SourceNames struct {
	Sources []string `json:"sources"`
}

// RemoveSources stops syncing sources, and gives them as they were. Their postings and history stay.
var RemoveSources = Define(Spec{Name: "remove_sources", Title: "Remove sources", Description: "Stops syncing sources; their postings and history stay.", Writes: true, Destructive: true},
	func(a *App, ctx context.Context, in SourceNames) (out SourcesOutput, err error) {
		sources, err := a.Store.Sources(ctx)
		if err == nil {
			sources, err = pickSources(ctx, sources, in.Sources, false)
		}
		if err == nil {
			out.Sources, err = a.sourceHealth(ctx, sources)
		}
		if err != nil {
			return out, err
		}
		return out, a.Store.Write(ctx, func(tx *store.Tx) error {
			for _, s := range sources {
				if err := tx.DeleteSource(ctx, s.Name); err != nil {
					return err
				}
			}
			return nil
		})
	})

// DiscoverOutput lists the boards that could be added, most linked first.
type DiscoverOutput struct {
	Boards []ingest.LinkedBoard `json:"boards"`
	More
}

// DiscoverSources finds the employer boards that stored postings link to and that are not yet sources.
var DiscoverSources = Define(Spec{
	Name: "discover_sources", Title: "Find employers' boards", Toolsets: []Toolset{ToolsetSetup},
	Description: "Finds employers' own boards in the links of stored postings, most linked first, leaving out those already added. It fetches nothing. " +
		"At most 25 a call. Pass those wanted to add_source: a board lists all of an employer's jobs, and tells when they close.",
}, func(a *App, ctx context.Context, in Page) (out DiscoverOutput, err error) {
	offset, limit, err := in.Bounds(ctx, RowLimit(ctx))
	if err != nil {
		return out, err
	}
	sources, err := a.Store.Sources(ctx)
	if err != nil {
		return out, err
	}
	added := map[string]bool{}
	for _, s := range sources {
		added[s.Name] = true
	}
	boards, err := ingest.Discover(ctx, a.Store)
	boards = slices.DeleteFunc(boards, func(b ingest.LinkedBoard) bool { return added[strings.ToLower(b.Source)] })
	if len(boards) == 0 {
		out.Hint = message.New("The stored postings link to no board that is not a source already. Try again after a sync or an import.")
	}
	out.Boards, out.NextCursor = CutPage(ctx, boards[min(offset, len(boards)):], offset, limit)
	return out, err
})

// SourceKind describes a kind of source.
type SourceKind struct {
	Kind     string `json:"kind"`
	Class    string `json:"class"`
	Example  string `json:"example"`
	Covers   string `json:"covers"`
	Searches bool   `json:"searches"`
}

// SourceKindsOutput lists every kind of source.
type SourceKindsOutput struct {
	Kinds []SourceKind `json:"kinds"`
}

// ListSourceKinds says what can be added.
var ListSourceKinds = Define(Spec{Name: "list_source_kinds", Title: "List kinds of source", Description: "Lists the kinds of board and feed that can be added."},
	func(*App, context.Context, struct{}) (out SourceKindsOutput, err error) {
		for _, kind := range source.Kinds {
			out.Kinds = append(out.Kinds, SourceKind{kind.Name, string(kind.Class), kind.Example, kind.Covers, kind.Searches})
		}
		return out, nil
	})
