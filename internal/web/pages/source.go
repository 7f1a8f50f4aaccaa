package pages

import (
	"html/template"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/message"
)

const (
	discoveredRows = 50
	// namedSkips is how many sources that were left out get a notice each.
	namedSkips = 3
)

type sourcesPage struct {
	Sources       []app.SourceHealth
	Kinds         []app.SourceKind
	Open, Failing int
	// OpenJobs also counts those from files and pasted postings.
	OpenJobs    int
	Bookmarklet template.URL
	Intake      intake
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
	stats, err := call(v, app.CorpusStats, struct{}{})
	if err != nil {
		return err
	}
	page := sourcesPage{Kinds: kinds.Kinds, OpenJobs: stats.OpenJobs, Bookmarklet: bookmarklet(v)}
	for _, s := range list.Sources {
		page.Open += s.OpenPostings
		if s.LastError != nil {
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
	// An address has no spaces, so a comma before one starts the next.
	in.Sources = append(splitItems(strings.ReplaceAll(v.field("sources"), ", ", "\n"), "\n"), v.r.Form["board"]...)
	in.Titles = v.splitLines(v.items("titles", "\n"), nil, splitTitles)
	in.Places = v.items("places", "\n")
	if in.List, err = v.upload("list"); err != nil {
		return err
	}
	out, err := call(v, app.AddSources, in)
	if err != nil {
		return err
	}
	for _, skipped := range out.Skipped[:min(len(out.Skipped), namedSkips)] {
		v.notices = append(v.notices, v.voice().noticeOf(skipped.Error.In(v.voice().Sprintf("Left out %s", skipped.Entry))))
	}
	if more := len(out.Skipped) - namedSkips; more > 0 {
		v.warn("Left out %s as well.", plural(more, "more source"))
	}
	var scope app.SyncInput
	for _, added := range out.Sources {
		scope.Sources = append(scope.Sources, added.Name)
		if !added.Note.IsZero() {
			v.warn("%s: %s", added.Name, added.Note)
		}
	}
	if len(scope.Sources) == 0 {
		return v.redirect("/app/sources")
	}
	return startSync(v, scope)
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
	return startSync(v, app.SyncInput{Sources: picked, Force: len(picked) > 0})
}

func startSync(v *visit, in app.SyncInput) error {
	next := v.backOr("/app/sources")
	return start(v, "Fetching new jobs", app.Sync, in, func(v *visit, out app.SyncOutput, err error) error {
		if job.HasCode(err, job.SourceUnavailable) {
			// The sources are added, so their form is not to be filled in again.
			v.sent = sentForm{}
		}
		if err != nil {
			return stopped(v, err, "/app/sources")
		}
		v.saySynced(out)
		return v.redirect(next)
	})
}

// saySynced tells what became of the sources: read, failed, paused or not due.
func (v *visit) saySynced(out app.SyncOutput) {
	var paused, notDue []string
	for _, result := range out.Sources {
		switch result.Status {
		case ingest.Paused:
			paused = append(paused, result.NextAt)
		case ingest.NotDue:
			notDue = append(notDue, result.NextAt)
		default:
		}
	}
	seeWhy := message.New("See why under %s.", message.Do("list_sources"))
	if len(out.Sources) == 0 {
		v.tell("warn", message.New("There is no source yet."), message.New("%s", message.Do("add_source")))
	}
	if out.Read > 0 {
		v.say("Read %s: %s.%s", plural(out.Read, "source"), tally(out.Counts), v.jobsAfterArrivals(out.Counts))
	}
	if out.Failed > 0 {
		v.tell("bad", message.New("%s could not be read.", plural(out.Failed, "source")), seeWhy)
	}
	if len(paused) > 0 {
		until := v.voice().moment(slices.Min(paused))
		v.tell("warn", message.New("%s paused after failures, until %s.", plural(len(paused), "source"), until), seeWhy)
	}
	if len(notDue) > 0 && out.Read == 0 {
		due := v.voice().moment(slices.Min(notDue))
		v.tell("info", message.New("%s read a short while ago, and due again at %s.", plural(len(notDue), "source"), due), message.Message{})
	}
}

func removeSource(v *visit) error {
	if v.field("source") == "" {
		return job.Errorf(job.InvalidArgument, "no source was named").WithHint("Pick one from the list.")
	}
	out, err := call(v, app.RemoveSources, app.SourceNames{Sources: []string{v.field("source")}})
	if err != nil {
		return err
	}
	v.say("%s is no longer read. Its jobs and their history stay.", out.Sources[0].Name)
	return v.redirect("/app/sources")
}
