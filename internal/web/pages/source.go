package pages

import (
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
)

const discoveredRows = 50

type sourcesPage struct {
	Sources       []app.SourceHealth
	Kinds         []app.SourceKind
	Open, Failing int
	Intake        intake
}

var (
	sourcesView    = newView[sourcesPage]("sources.html")
	discoveredView = newView[[]ingest.LinkedBoard]("discover.html")
)

func showSources(v *visit) error {
	list, err := call(v, app.ListSources, app.Page{})
	if err != nil {
		return err
	}
	kinds, err := call(v, app.ListSourceKinds, struct{}{})
	if err != nil {
		return err
	}
	page := sourcesPage{Kinds: kinds.Kinds}
	for _, s := range list.Sources {
		if page.Open += s.OpenPostings; s.LastError != nil {
			page.Sources = slices.Insert(page.Sources, page.Failing, s)
			page.Failing++
		} else {
			page.Sources = append(page.Sources, s)
		}
	}
	return sourcesView.render(v, "Sources", page)
}

func showDiscovered(v *visit) error {
	out, err := call(v, app.DiscoverSources, app.Page{Limit: discoveredRows})
	if err != nil {
		return err
	}
	return discoveredView.render(v, "Employers' boards", out.Boards)
}

func addSources(v *visit) (err error) {
	var in app.AddSourcesInput
	in.Sources, in.Titles, in.Places = append(v.items("sources", "\n"), v.r.Form["board"]...), v.items("titles", "\n"), v.items("places", "\n")
	if in.List, err = v.upload("list"); err != nil {
		return err
	}
	out, err := call(v, app.AddSources, in)
	if err != nil {
		return err
	}
	if len(out.Skipped) > 0 {
		first := out.Skipped[0]
		v.warn("Left out %s. The first, %s: %s %s", plural(len(out.Skipped), "source"), first.Entry, sentence(first.Error.Error()), first.Error.Hint)
	}
	var scope app.SyncScope
	for _, added := range out.Sources {
		scope.Sources = append(scope.Sources, added.Name)
		if !added.Note.IsZero() {
			v.warn("%s: %s", added.Name, added.Note)
		}
	}
	if len(scope.Sources) == 0 {
		return v.redirect("/app/sources")
	}
	return startSync(v, app.SyncInput{SyncScope: scope})
}

func addFeeds(v *visit) error {
	if _, err := call(v, app.AddDefaultSources, struct{}{}); err != nil {
		return err
	}
	return startSync(v, app.SyncInput{})
}

func syncSources(v *visit) error {
	// A source that is picked by hand is read even if it is not due.
	picked := v.r.Form["source"]
	return startSync(v, app.SyncInput{SyncScope: app.SyncScope{Sources: picked}, Force: len(picked) > 0})
}

func startSync(v *visit, in app.SyncInput) error {
	next := v.backOr("/app/sources")
	return start(v, "Syncing sources", app.Sync, in, func(v *visit, out app.SyncOutput, err error) error {
		switch {
		case err != nil:
			return stopped(v, err, "/app/sources")
		case out.Read+out.Failed+out.Waiting == 0:
			v.warn("There is no source to sync yet. `jobsift source add` first.")
		case out.Read+out.Failed == 0:
			v.say("No source is due yet: each is read only as often as it asks.")
		default:
			v.say("Read %s: %s.", plural(out.Read, "source"), tally(out.Counts))
		}
		if out.Failed > 0 {
			v.warn("%s could not be read; `jobsift source list` says why.", plural(out.Failed, "source"))
		}
		return v.redirect(next)
	})
}

func removeSource(v *visit) error {
	if v.field("source") == "" {
		return job.Errorf(job.InvalidArgument, "no source was named").WithHint("Pick one from the list.")
	}
	out, err := call(v, app.RemoveSources, app.SourceNames{Sources: []string{v.field("source")}})
	if err != nil {
		return err
	}
	v.say("%s is no longer synced. Its jobs and their history stay.", out.Sources[0].Name)
	return v.redirect("/app/sources")
}
