package app

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

// SyncInput picks the sources to sync.
type SyncInput struct {
	Sources []string `json:"sources,omitempty" jsonschema:"Names from list_sources, or a kind; all unless given"`
	// Force ignores intervals and pauses, and Endpoint replaces every source's scheme and host. No client can set either.
	Force    bool   `json:"-"`
	Endpoint string `json:"-"`
}

// SyncOutput is what a sync did.
type SyncOutput struct {
	RunID string `json:"run_id,omitempty"`
	ingest.Counts
	// Read, Failed and Waiting count sources: those that answered, that did not, and that were not due or are paused.
	Read    int `json:"sources_read"`
	Failed  int `json:"sources_failed"`
	Waiting int `json:"sources_waiting"`
	// Sources has the failures first. An agent gets only as many as fit a reply.
	Sources []ingest.SourceResult `json:"sources"`
	Offline bool                  `json:"offline,omitempty"`
	// Error repeats the operation's error, for those who keep only this.
	Error *job.Error      `json:"error,omitempty"`
	Hint  message.Message `json:"hint,omitzero"`
}

// Sync reads the sources into the store. When none of them works it fails, and still gives the output.
var Sync = Define(Spec{
	Name: "sync_sources", Title: "Fetch new postings", Toolsets: []Toolset{ToolsetSetup}, Writes: true, OpenWorld: true, Long: true,
	Description: "Fetches postings from the added sources, and closes jobs that their own board no longer lists. Searchable sources are asked for the stored " +
		"profiles' titles and places, so call save_profile first. A source that was read recently, or keeps failing, is left until its next_at. " +
		"Gives totals and up to 25 sources, failures first. Call rank_jobs next.",
}, (*App).sync)

// syncer lets one sync run at a time, so that a host's pace holds and the second finds the work done.
type syncer struct {
	once sync.Once
	turn chan struct{}
	// backoff replaces the fetcher's own in tests.
	backoff time.Duration
}

func (s *syncer) enter(ctx context.Context) (leave func(), err error) {
	s.once.Do(func() { s.turn = make(chan struct{}, 1) })
	select {
	case s.turn <- struct{}{}:
		return func() { <-s.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (a *App) fetcher() *fetch.Fetcher {
	limits := a.Settings().Sources
	return &fetch.Fetcher{
		Backoff: a.syncer.backoff,
		Timeout: time.Duration(max(limits.TimeoutSeconds, 0)) * time.Second, MaxBytes: int64(max(limits.MaxReplyMB, 0)) << 20,
	}
}

func (a *App) sourceKeys() source.Keys { return a.Settings().Sources.Keys }

func (a *App) sync(ctx context.Context, in SyncInput) (out SyncOutput, err error) {
	leave, err := a.syncer.enter(ctx)
	if err != nil {
		return out, err
	}
	defer leave()
	work, sources, err := a.planSync(ctx, in)
	if err != nil || len(sources) == 0 {
		out.Hint = noSources()
		return out, err
	}
	defer work.Fetcher.Close()
	run := a.StartRun(ctx, "sync")
	defer func() { run.Finish(err) }()
	out = SyncOutput{RunID: run.ID}
	if out.Closed, err = ingest.CatchUp(ctx, a.Store, work.Now, work.Report); err != nil {
		return out, err
	}
	results, offline, err := work.Run(ctx, sources)
	if err == nil {
		err = a.linkApplications(ctx)
	}
	requests := out.tally(results)
	// One dead board among sources that were read a moment ago is neither a failed sync nor a lost network.
	healthy := out.Read > 0 || slices.ContainsFunc(results, func(r ingest.SourceResult) bool { return r.Status == ingest.NotDue })
	out.Offline = offline && (!healthy || out.Failed > 1)
	run.Stages = []job.Stage{{
		Name: "sync", In: out.New + out.Changed + out.Unchanged + out.Reopened + out.Skipped, Out: out.New + out.Changed + out.Reopened,
		Requests: requests, DurationMS: rank.Millis(time.Since(run.started)),
	}}
	if err == nil && (out.Offline || !healthy && out.Failed > 0) {
		err = out.failure(ctx, results)
	}
	if err != nil {
		out.Error = job.AsError(err)
	} else if out.Read+out.Failed == 0 {
		out.Hint = message.New("No source is due yet. Read them all the same with %s.", message.Do("sync").With("force", ""))
	}
	out.Sources = results
	if !CallerOf(ctx).Owner {
		out.Sources = CutToReply(ctx, results[:min(len(results), MaxRows)])
	}
	return out, err
}

func (a *App) planSync(ctx context.Context, in SyncInput) (work *ingest.Sync, sources []store.Source, err error) {
	work = &ingest.Sync{
		Store: a.Store, Fetcher: a.fetcher(), Now: a.Now(), Keys: a.sourceKeys(), Force: in.Force,
		MaxDetails: max(a.Config.Sources.MaxDetails, 0), Report: CallerOf(ctx).Report,
	}
	if work.Endpoint, err = fetch.ParseEndpoint(in.Endpoint); err != nil {
		return nil, nil, err
	}
	if work.Fallback, err = fetch.ParseEndpoint(a.Config.Sources.Endpoint); err != nil {
		return nil, nil, err
	}
	if work.Profiles, err = a.storedProfiles(ctx); err != nil {
		return nil, nil, err
	}
	if sources, err = a.Store.Sources(ctx); err == nil && len(in.Sources) > 0 {
		sources, err = pickSources(ctx, sources, in.Sources, true)
	}
	return work, sources, err
}

// tally adds up the results, and puts first those that ask for attention.
func (out *SyncOutput) tally(results []ingest.SourceResult) (requests int) {
	for _, r := range results {
		out.Add(r.Counts)
		requests += r.Requests
		switch r.Status {
		case ingest.Synced, ingest.Unchanged:
			out.Read++
		case ingest.Failed:
			out.Failed++
		default:
			out.Waiting++
		}
	}
	order := []ingest.Outcome{ingest.Failed, ingest.Paused, ingest.Synced, ingest.Stopped, ingest.Unchanged, ingest.NotDue}
	slices.SortStableFunc(results, func(a, b ingest.SourceResult) int {
		return cmp.Or(slices.Index(order, a.Status)-slices.Index(order, b.Status), b.New-a.New)
	})
	return requests
}

// failure is the error of a sync in which no source answered.
func (out *SyncOutput) failure(ctx context.Context, results []ingest.SourceResult) *job.Error {
	first := *results[0].Error
	if out.Offline {
		return job.Errorf(job.SourceUnavailable, "no source could be reached, so this machine seems to be offline (%s)", first.Message).WithRetry().WithHint("Try again once you are online. Until then, read postings that you have saved with %s, or look around with %s.",
			message.Do("import"), message.Setting("sample", ""))
	}
	first.Message = message.New("%s: %s", results[0].Source, first.Message)
	if out.Failed > 1 {
		first.Message = message.New("none of the sources could be read; %s", first.Message)
	}
	return &first
}
