package app

import (
	"context"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/source"
	"jobsift/internal/words"
)

// CheckSourcesInput picks the kinds to try.
type CheckSourcesInput struct {
	Kinds    []string `json:"kinds,omitempty" jsonschema:"All unless given"`
	Endpoint string   `json:"endpoint,omitempty" jsonschema:"A scheme and host that replace every source's"`
}

// SourceChecks is a report that holds no personal data.
type SourceChecks struct {
	CheckedAt string             `json:"checked_at"`
	Kinds     []ingest.KindCheck `json:"kinds"`
}

// CheckSources tells whether each kind of source still answers as jobsift expects.
var CheckSources = Define(Spec{
	Name: "check_sources", Title: "Check the kinds of source", OpenWorld: true, Long: true,
	Description: "Tries each kind of source once, stores nothing, and gives a report without personal data.",
}, func(a *App, ctx context.Context, in CheckSourcesInput) (out SourceChecks, err error) {
	var kinds []*source.Kind
	for _, name := range in.Kinds {
		kind := source.KindNamed(name)
		if kind == nil {
			return out, job.Errorf(job.InvalidArgument, "%q is no kind of source", words.Clip(name, 60)).
				WithHint("See them with %s.", message.Do("list_source_kinds"))
		}
		kinds = append(kinds, kind)
	}
	if len(kinds) == 0 {
		kinds = source.Kinds
	}
	work, sources, err := a.planSync(ctx, SyncInput{Endpoint: in.Endpoint})
	if err != nil {
		return out, err
	}
	defer work.Fetcher.Close()
	return SourceChecks{CheckedAt: job.Stamp(work.Now), Kinds: work.Check(ctx, kinds, sources)}, ctx.Err()
})
