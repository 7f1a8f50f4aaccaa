// Package rerank has a model work on a deterministic ranking: in stages, as an agent, or by embeddings.
package rerank

import (
	"cmp"
	"context"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// Model reworks deterministic rankings with a model, for one run. Its methods fail only when the run is
// cancelled or the store fails: when the model does, the ranking stands and says why.
type Model struct {
	Client *llm.Client
	Store  *store.Reader
	Report job.Reporter
}

// person is the profile as the model sees it.
func (m Model) person(p job.Profile) string { return describePerson(p, m.readTokens()/4) }

// readTokens is the size of the prompt for one job.
func (m Model) readTokens() int { return min(max(m.Client.Settings.JobTokens, 400), m.Client.Room()) }

func (m Model) record(ranking *rank.Ranking, stage job.Stage) {
	ranking.Stages = append(ranking.Stages, stage)
	m.Report.Send(job.Progress{Kind: "stage", Stage: &stage})
	for _, warning := range m.Client.Warnings() {
		if !slices.Contains(ranking.Warnings, warning) {
			ranking.Warnings = append(ranking.Warnings, warning)
		}
	}
}

// fallBack notes that a mode gave no ranking, unless the cause is not the model's, which it returns.
func fallBack(ctx context.Context, ranking *rank.Ranking, from, to rank.Mode, cause error) error {
	if fatal := notTheModel(ctx, cause); fatal != nil {
		return fatal
	}
	ranking.FallbackUsed = true
	ranking.FallbackReason = joinSet([]string{ranking.FallbackReason, string(from) + ": " + cause.Error()}, "; ")
	ranking.Warnings = append(ranking.Warnings, caution(string(from)+" mode fell back to "+string(to), cause))
	return nil
}

func notTheModel(ctx context.Context, cause error) error {
	if ctx.Err() == nil && (job.HasCode(cause, job.ModelUnavailable) || job.HasCode(cause, job.TooLarge)) {
		return nil
	}
	return cmp.Or(ctx.Err(), cause)
}

// caution words a warning: what follows from a failure, its cause, and the next step.
func caution(effect string, cause error) string {
	return effect + ": " + job.AsError(cause).WithItsHint().String()
}
