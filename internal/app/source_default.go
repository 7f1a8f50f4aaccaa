package app

import (
	"context"
	"slices"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

// AddDefaultSources adds the feeds and searches that suit the stored profiles.
var AddDefaultSources = Define(Spec{
	Name: "add_default_sources", Title: "Add the open feeds", Toolsets: []Toolset{ToolsetSetup}, Writes: true,
	Description: "Adds the built-in feeds and searches that suit the stored profiles' countries and lines of work, and need no key " +
		"or one that the owner has set; it fetches nothing. " +
		"From an empty store, call save_profile, this, sync_sources, rank_jobs, and check_coverage if few jobs fit.",
}, func(a *App, ctx context.Context, _ struct{}) (AddedSources, error) {
	return a.addDefaultSources(ctx, "")
})

func (a *App) addDefaultSources(ctx context.Context, endpoint string) (AddedSources, error) {
	profiles, err := a.storedProfiles(ctx)
	if err != nil {
		return AddedSources{}, err
	}
	kinds, err := a.missingKinds(ctx, profiles)
	if err != nil {
		return AddedSources{}, err
	}
	in := AddSourcesInput{Endpoint: endpoint}
	for _, kind := range kinds {
		if !kind.Unofficial && kind.CheckKeys(a.sourceKeys()) == nil {
			in.Sources = append(in.Sources, kind.Name)
		}
	}
	out := AddedSources{Hint: message.New("They are all there already. Fetch their postings with %s.", message.Do("sync_sources"))}
	if len(in.Sources) > 0 {
		out, err = a.addSources(ctx, in)
	}
	out.Hint = message.Join(" ", out.Hint, unofficialOffer(kinds))
	return out, err
}

func (a *App) storedProfiles(ctx context.Context) (profiles []job.Profile, err error) {
	stored, err := a.Store.Profiles(ctx)
	for _, p := range stored {
		profiles = append(profiles, p.Profile)
	}
	return profiles, err
}

// missingKinds gives the kinds that suit the profiles, and of which there is no source yet.
func (a *App) missingKinds(ctx context.Context, profiles []job.Profile) ([]*source.Kind, error) {
	stored, err := a.Store.Sources(ctx)
	return slices.DeleteFunc(ingest.KindsFor(profiles), func(kind *source.Kind) bool {
		return slices.ContainsFunc(stored, func(s store.Source) bool { return s.Kind == kind.Name })
	}), err
}

// unofficialOffer names the kinds that are added only when the person asks.
func unofficialOffer(kinds []*source.Kind) message.Message {
	var offers []message.Message
	for _, kind := range kinds {
		if kind.Unofficial {
			offers = append(offers, message.New("%s holds %s, so it is added only if you ask, with %s.",
				kind.Via, kind.Covers, message.Do("add_source").With("source", kind.Name)))
		}
	}
	return message.Join(" ", offers...)
}

// keyAdvice names the kinds for a person's country that wait for a key.
func (a *App) keyAdvice(p job.Profile) (advice []message.Message) {
	for _, kind := range ingest.KindsFor([]job.Profile{p}) {
		if err := kind.CheckKeys(a.sourceKeys()); err != nil {
			advice = append(advice, message.New("%s holds %s. %s Add it with %s.",
				kind.Name, kind.Covers, job.AsError(err).Hint, message.Do("add_source").With("source", kind.Name)))
		}
	}
	return advice
}
