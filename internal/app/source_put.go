package app

import (
	"cmp"
	"context"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

// putSources stores sources. One that is there keeps the options that are not given, unless replace is set.
func (a *App) putSources(ctx context.Context, sources []store.Source, replace bool) (added []AddedSource, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		stored, err := tx.Sources(ctx)
		if err != nil {
			return err
		}
		known := map[string]*store.Source{}
		for i := range stored {
			known[stored[i].Name] = &stored[i]
		}
		done := map[string]bool{}
		for _, s := range sources {
			if done[s.Name] {
				continue
			}
			done[s.Name] = true
			row := AddedSource{Name: s.Name, Status: "added"}
			if old := known[s.Name]; old != nil {
				keepOptions(&s, old, replace, CallerOf(ctx).Owner)
				row.Status = "updated"
				row.Changed = changedOptions(&s, old)
			}
			row.Note = a.sourceNote(&s)
			added = append(added, row)
			if err := tx.PutSource(ctx, &s); err != nil {
				return err
			}
		}
		return nil
	})
	return added, err
}

// keepOptions fills in a source from the one that is stored. Only the owner's call lifts a pause.
func keepOptions(s, old *store.Source, replace, owner bool) {
	s.Company = cmp.Or(s.Company, old.Company)
	if !owner {
		s.Failures = old.Failures
		s.PausedUntil = old.PausedUntil
	}
	if replace {
		return
	}
	s.Endpoint = cmp.Or(s.Endpoint, old.Endpoint)
	s.Pages = cmp.Or(s.Pages, old.Pages)
	if len(s.Titles) == 0 {
		s.Titles = old.Titles
	}
	if len(s.Places) == 0 {
		s.Places = old.Places
	}
}

func changedOptions(s, old *store.Source) (changed []string) {
	for name, differs := range map[string]bool{
		"titles": !slices.Equal(s.Titles, old.Titles), "places": !slices.Equal(s.Places, old.Places),
		"pages": s.Pages != old.Pages, "endpoint": s.Endpoint != old.Endpoint, "company": s.Company != old.Company,
	} {
		if differs {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	return changed
}

// sourceNote says what will keep a source from doing as it was asked.
func (a *App) sourceNote(s *store.Source) message.Message {
	ref := source.Ref{Kind: source.KindNamed(s.Kind), Board: s.Board}
	_, err := ref.Request(source.Call{Keys: a.sourceKeys()})
	switch {
	case job.HasCode(err, job.InvalidArgument):
		return job.AsError(err).WithItsHint()
	case ref.Kind.Unofficial:
		return message.New("It has no official API and states no permission: jobsift asks as its own site does, which may stop working.")
	case len(s.Titles) > 0 && !ref.Kind.Searches:
		return message.New("It cannot be searched, so the titles have no effect.")
	case len(s.Places) > 0 && !ref.Kind.ByPlace && !ref.Kind.ByCountry && ref.Kind.Ceiling == 0:
		return message.New("It cannot be searched by place, so the places have no effect.")
	}
	return message.Message{}
}
