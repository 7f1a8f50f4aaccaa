package rerank

import (
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/rank"
)

// countedUpTo is the most jobs whose tokens are counted; a larger store is sampled evenly.
const countedUpTo = 20_000

// Strategy is what one way of asking a model for a shortlist would send.
type Strategy struct {
	Name         string `json:"name"`
	PromptTokens int    `json:"prompt_tokens"`
	// MetadataJobs are seen as one line each; DescribedJobs, with a description.
	MetadataJobs  int `json:"metadata_jobs"`
	DescribedJobs int `json:"described_jobs"`
	// Ratio is how many times fewer tokens than naive it sends; 0 if it sends none.
	Ratio float64 `json:"ratio"`
	// CharsOver4 is the usual guess at the tokens; CharsOver4Error, its excess as a share of the true count.
	CharsOver4      int      `json:"chars_over_4"`
	CharsOver4Error float64  `json:"chars_over_4_error"`
	Cost            *float64 `json:"cost,omitempty"`
	// Sampled marks a count that is scaled up from a sample of a large store.
	Sampled bool `json:"sampled,omitempty"`
}

// bulk is an amount of text.
type bulk struct{ tokens, characters int }

func (b *bulk) add(text string) {
	b.tokens, b.characters = b.tokens+llm.Count(text), b.characters+utf8.RuneCountInString(text)
}

func bulkOf(p llm.Prompt) bulk { return bulk{p.Tokens(), p.Characters()} }

// Strategies counts, offline and with an empty cache, the prompts of three ways to the best wanted jobs.
// The other two are counted in their favour: as if one prompt held any number of jobs, with the instructions sent once.
func (m Model) Strategies(ctx context.Context, request rank.Request, rows []rank.Result, wanted int) ([]Strategy, error) {
	c, err := m.newCascade(ctx, request, rows, wanted)
	if err != nil {
		return nil, err
	}
	var plan Plan
	c.plan(&plan)
	open, err := m.Store.Gated(ctx, "open")
	if err != nil {
		return nil, err
	}
	lines, texts, err := m.storeBulk(ctx, open)
	var top bulk
	best := c.prospects[:min(wanted, len(c.prospects))]
	for _, p := range best {
		top.add(heading(p.row.Job) + "\n" + p.description + "\n")
	}
	var staged []bulk
	for _, r := range plan.Requests {
		staged = append(staged, bulk{r.PromptTokens, r.characters})
	}
	toSort := bulkOf(c.triageQuestion(nil).Prompt())
	toScore := bulkOf(readQuestion(c.person, new(job.Job), "").Prompt())
	sampled := len(open) > countedUpTo
	strategies := []Strategy{
		m.strategy(Strategy{Name: "naive", DescribedJobs: len(open), Sampled: sampled}, toScore, texts),
		m.strategy(Strategy{Name: "metadata_first", MetadataJobs: len(open), DescribedJobs: len(best), Sampled: sampled}, toSort, lines, toScore, top),
		m.strategy(Strategy{Name: "staged", MetadataJobs: plan.Stages[0].In, DescribedJobs: plan.Stages[1].In}, staged...),
	}
	for i, s := range strategies {
		if s.PromptTokens > 0 {
			strategies[i].Ratio = math.Round(10*float64(strategies[0].PromptTokens)/float64(s.PromptTokens)) / 10
		}
	}
	return strategies, err
}

func (m Model) strategy(s Strategy, parts ...bulk) Strategy {
	if s.MetadataJobs+s.DescribedJobs == 0 {
		return s
	}
	characters := 0
	for _, part := range parts {
		s.PromptTokens = s.PromptTokens + part.tokens
		characters = characters + part.characters
	}
	s.CharsOver4, s.Cost = characters/4, m.Client.Price(s.PromptTokens, 0)
	s.CharsOver4Error = math.Round(1000*float64(s.CharsOver4-s.PromptTokens)/float64(s.PromptTokens)) / 1000
	return s
}

// storeBulk measures the metadata lines and the whole descriptions of jobs.
func (m Model) storeBulk(ctx context.Context, ns []int64) (lines, texts bulk, err error) {
	sample := make([]int64, min(len(ns), countedUpTo))
	for i := range sample {
		sample[i] = ns[i*len(ns)/len(sample)]
	}
	done := 0
	for chunk := range slices.Chunk(sample, 200) {
		m.Report.Send(job.Progress{Kind: "progress", Message: "counting tokens", Done: int64(done), Total: int64(len(sample))})
		jobs, err := m.Store.Jobs(ctx, chunk)
		for i := 0; err == nil && i < len(jobs); i++ {
			var description string
			description, _, err = m.Store.Text(ctx, jobs[i].N)
			lines.add(metadataLine(jobs[i]) + "\n")
			texts.add(heading(jobs[i]) + "\n" + description + "\n")
		}
		done += len(chunk)
		if err != nil {
			return lines, texts, err
		}
	}
	scaled := func(b bulk) bulk {
		return bulk{b.tokens * len(ns) / max(done, 1), b.characters * len(ns) / max(done, 1)}
	}
	return scaled(lines), scaled(texts), nil
}
