package rerank

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/message"
	"jobsift/internal/rank"
)

// Staged has the model sort the best rows by their metadata and then score its shortlist from the descriptions.
// What it costs depends on wanted, never on the size of the store. The ranking should hold StagedRows(wanted) rows.
func (m Model) Staged(ctx context.Context, request rank.Request, ranking *rank.Ranking, wanted int) error {
	c, err := m.newCascade(ctx, request, ranking.Results, wanted)
	if err != nil {
		return err
	}
	if err = m.Client.Ready(); err == nil {
		err = c.recall(ctx)
	}
	if err == nil {
		meter := llm.NewMeter(rank.StageTriage)
		pool := c.pool()
		err = c.triage(ctx, meter, pool)
		m.record(ranking, meter.Stage(len(pool), len(c.shortlist())))
	}
	if err != nil {
		return fallBack(ctx, ranking, rank.ModeStaged, rank.ModeDeterministic, err)
	}
	meter := llm.NewMeter(rank.StageRead)
	shortlist := c.shortlist()
	err = c.read(ctx, meter, shortlist)
	scored := len(shortlist) - len(unread(shortlist))
	m.record(ranking, meter.Stage(len(shortlist), scored))
	if err != nil {
		if scored == 0 || !errors.Is(err, llm.ErrBudget) && !errors.Is(err, llm.ErrBadAnswer) {
			return fallBack(ctx, ranking, rank.ModeStaged, rank.ModeDeterministic, err)
		}
		effect := fmt.Sprintf("the model scored %d of %d shortlisted jobs, and the others keep their places", scored, len(shortlist))
		ranking.Warnings = append(ranking.Warnings, caution(effect, err))
	}
	ranking.Results = c.results(shortlist)
	ranking.ModeUsed = rank.ModeStaged
	return nil
}

// triage has the model rate those of the pool that the cache does not.
func (c *cascade) triage(ctx context.Context, meter *llm.Meter, pool []*prospect) error {
	revision, err := c.Store.LastRevision(ctx)
	if err != nil {
		return err
	}
	batches := c.batches(meter, pool)
	return c.Client.Each(ctx, len(batches), func(ctx context.Context, i int) error {
		c.Report.Send(job.Progress{Kind: "progress", Message: "the model sorts the best jobs", Done: int64(i), Total: int64(len(batches))})
		batch := batches[i]
		answer, used, err := llm.Ask(ctx, c.Client, meter, c.triageQuestion(batch))
		if len(batch) == 1 && errors.Is(err, llm.ErrBadAnswer) {
			batch[0].rated = &llm.Answer[rating]{Value: rating{Fit: fitPossible}} // one job does not cost the others their scores
			return nil
		} else if err != nil {
			return err
		}
		answers := make([]llm.Answer[rating], len(batch))
		for k, p := range batch {
			share := llm.Usage{Prompt: (used.Prompt + k) / len(batch), Completion: (used.Completion + k) / len(batch)}
			answers[k] = llm.Answer[rating]{Key: c.triageKey(p), Value: rating{answer.fit(p.row.ID), revision}, Usage: share}
			p.rated = &answers[k]
		}
		llm.Remember(ctx, c.Client, answers...)
		return nil
	})
}

// read has the model score those of the shortlist that the cache does not. One job's bad answer stops no other.
func (c *cascade) read(ctx context.Context, meter *llm.Meter, shortlist []*prospect) error {
	todo := toRead(meter, shortlist)
	var skipped atomic.Pointer[error]
	err := c.Client.Each(ctx, len(todo), func(ctx context.Context, i int) error {
		c.Report.Send(job.Progress{Kind: "progress", Message: "the model reads the shortlist", Done: int64(i), Total: int64(len(todo))})
		p := todo[i]
		answer, used, err := llm.Ask(ctx, c.Client, meter, c.readQuestion(p))
		switch {
		case errors.Is(err, llm.ErrBadAnswer):
			skipped.Store(&err)
		case err != nil:
			return err
		default:
			p.read = &llm.Answer[rank.ModelVerdict]{Key: c.readKey(p), Value: answer.verdict(quotable(p.row.Job, p.description)), Usage: used}
			llm.Remember(ctx, c.Client, *p.read)
		}
		return nil
	})
	if bad := skipped.Load(); err == nil && bad != nil {
		return *bad
	}
	return err
}

// results puts the shortlist first, by the model's score; a job that went unscored keeps its place in it.
// Every other row follows in deterministic order, those that the model passed over last and saying so.
func (c *cascade) results(shortlist []*prospect) []rank.Result {
	var first, rest, passedOver []rank.Result
	var scored []int
	for _, p := range c.prospects {
		row := p.row
		switch {
		case p.rejected():
			rest = append(rest, row)
		case p.read != nil:
			row.Model = &p.read.Value
			first, scored = append(first, row), append(scored, len(first))
		case slices.Contains(shortlist, p):
			first = append(first, row)
		case p.rated != nil && p.rated.Value.Fit == fitNo:
			row.Tradeoffs = append(slices.Clip(row.Tradeoffs), message.New("the model passed over it on its title and facts"))
			passedOver = append(passedOver, row)
		default:
			rest = append(rest, row)
		}
	}
	byScore := slices.DeleteFunc(slices.Clone(first), func(row rank.Result) bool { return row.Model == nil })
	slices.SortStableFunc(byScore, func(a, b rank.Result) int { return cmp.Compare(b.Model.Score, a.Model.Score) })
	for i, place := range scored {
		first[place] = byScore[i]
	}
	return slices.Concat(first, rest, passedOver)
}
