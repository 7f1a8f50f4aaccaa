package rerank

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/rank"
)

const (
	// triageBatch is the most jobs in one prompt of the triage: models lose track of longer lists.
	triageBatch = 40
	// settledMargin is the lead in points by which a job that an earlier run left aside must beat one that is paid for.
	// New postings shift every score a little, as skills grow more or less rare, and that alone should cost no tokens.
	settledMargin = 2
)

// poolSize is how many jobs the triage sees; shortlistSize, how many are then read.
func poolSize(wanted int) int      { return wanted + min(max(3*wanted, 24), 100) }
func shortlistSize(wanted int) int { return wanted + min((wanted+7)/8, 10) }

// StagedRows is how many rows Staged wants. Those beyond its pool count only where their answers are cached.
func StagedRows(wanted int) int { return poolSize(wanted) + 60 }

// fit is the triage's opinion of a job.
type fit string

const (
	fitStrong   fit = "strong"
	fitPossible fit = "possible"
	fitNo       fit = "no"
)

// fit errs towards keeping: a job in two lists counts in the better, and one in none is possible.
func (s sorting) fit(id string) fit {
	switch {
	case slices.Contains(s.Strong, id):
		return fitStrong
	case slices.Contains(s.No, id) && !slices.Contains(s.Possible, id):
		return fitNo
	}
	return fitPossible
}

// rating is a fit as it is cached, with the store's revision at the time: jobs up to it had their chance.
type rating struct {
	Fit      fit   `json:"fit"`
	Revision int64 `json:"revision"`
}

// prospect is a row on its way through the stages.
type prospect struct {
	row               rank.Result
	line, description string
	rated             *llm.Answer[rating]
	read              *llm.Answer[rank.ModelVerdict]
}

// cascade decides what the stages send, for a real run and a dry one alike.
type cascade struct {
	Model
	person    string
	wanted    int
	prospects []*prospect
	// settled is the store's revision at the last run for this person and model.
	settled int64
}

func (m Model) newCascade(ctx context.Context, request rank.Request, rows []rank.Result, wanted int) (*cascade, error) {
	c := &cascade{Model: m, person: m.person(request.Profile), wanted: wanted}
	for _, row := range rows {
		description, err := m.Store.Description(ctx, row.Job.N)
		if err != nil {
			return nil, err
		}
		c.prospects = append(c.prospects, &prospect{row: row, line: metadataLine(row.Job), description: description})
	}
	return c, nil
}

// The keys hold nothing but the person, the one job, and how the two fit.
func (c *cascade) triageKey(p *prospect) llm.Key {
	return llm.Key{Kind: rank.StageTriage, Version: promptVersion, Subject: p.row.ID, Content: []string{c.person, p.line}}
}

func (c *cascade) readKey(p *prospect) llm.Key {
	content := []string{c.person, heading(p.row.Job), p.description, strconv.Itoa(c.readTokens())}
	for _, row := range p.row.Requirements {
		content = append(content, string(row.Status))
	}
	return llm.Key{Kind: rank.StageRead, Version: promptVersion, Subject: p.row.ID, Content: content}
}

// recall fills in what the cache knows.
func (c *cascade) recall(ctx context.Context) error {
	var triageKeys, readKeys []llm.Key
	for _, p := range c.prospects {
		triageKeys = append(triageKeys, c.triageKey(p))
		readKeys = append(readKeys, c.readKey(p))
	}
	rated, err := llm.Recall[rating](ctx, c.Client, triageKeys)
	if err != nil {
		return err
	}
	read, err := llm.Recall[rank.ModelVerdict](ctx, c.Client, readKeys)
	for i, p := range c.prospects {
		p.rated = rated[i]
		p.read = read[i]
		if p.rated != nil {
			c.settled = max(c.settled, p.rated.Value.Revision)
		}
	}
	return err
}

// choose gives the best n prospects by priority, and any other that is paid for, in deterministic order.
func (c *cascade) choose(from []*prospect, n int, paid func(*prospect) bool, bonus func(*prospect) float64) []*prospect {
	priority := func(p *prospect) float64 {
		if !paid(p) && p.row.Job.Revision <= c.settled {
			return p.row.Score + bonus(p) - settledMargin
		}
		return p.row.Score + bonus(p)
	}
	best := slices.SortedStableFunc(slices.Values(from), func(a, b *prospect) int { return cmp.Compare(priority(b), priority(a)) })
	best = best[:min(n, len(best))]
	return slices.DeleteFunc(slices.Clone(from), func(p *prospect) bool { return !paid(p) && !slices.Contains(best, p) })
}

// rejected reports whether the person has said no to the job, which no model overrules.
func (p *prospect) rejected() bool { return p.row.Label != nil && *p.row.Label == job.GradeNo }

// pool is what the triage sees.
func (c *cascade) pool() []*prospect {
	open := slices.DeleteFunc(slices.Clone(c.prospects), (*prospect).rejected)
	return c.choose(open, poolSize(c.wanted), func(p *prospect) bool { return p.rated != nil }, func(*prospect) float64 { return 0 })
}

// shortlist is what is read: strong fits before possible ones.
func (c *cascade) shortlist() []*prospect {
	kept := slices.DeleteFunc(slices.Clone(c.prospects), func(p *prospect) bool {
		return p.rejected() || p.read == nil && (p.rated == nil || p.rated.Value.Fit == fitNo)
	})
	return c.choose(kept, shortlistSize(c.wanted), func(p *prospect) bool { return p.read != nil }, func(p *prospect) float64 {
		if p.rated != nil && p.rated.Value.Fit == fitStrong {
			return 1000 // more than any score
		}
		return 0
	})
}

// batches meters the pool's cached ratings, and cuts the rest into prompts that fit the context.
// A job whose title, company or place held hostile text goes alone, so that what is left of it can sway no other.
func (c *cascade) batches(meter *llm.Meter, pool []*prospect) (batches [][]*prospect) {
	const answerPerJob = 12
	size := min(triageBatch, (c.Client.Room()-c.triageQuestion(nil).Prompt().Tokens())/(lineTokens+1), c.Client.Settings.AnswerTokens/answerPerJob)
	var together []*prospect
	for _, p := range pool {
		switch {
		case p.rated != nil:
			meter.Hit(p.rated.Usage)
		case slices.ContainsFunc(p.row.Job.Findings, func(f job.Finding) bool { return f.Field != "description" && f.Kind == job.FindingInjection }):
			batches = append(batches, []*prospect{p})
		default:
			together = append(together, p)
		}
	}
	return append(slices.Collect(slices.Chunk(together, max(size, 1))), batches...)
}

func (c *cascade) triageQuestion(batch []*prospect) llm.Question[sorting] {
	lines := make([]string, len(batch))
	for i, p := range batch {
		lines[i] = p.line
	}
	return triageQuestion(c.person, idsOf(batch), lines)
}

// toRead meters the shortlist's cached verdicts, and gives the rest.
func toRead(meter *llm.Meter, shortlist []*prospect) []*prospect {
	for _, p := range shortlist {
		if p.read != nil {
			meter.Hit(p.read.Usage)
		}
	}
	return unread(shortlist)
}

func unread(prospects []*prospect) []*prospect {
	return slices.DeleteFunc(slices.Clone(prospects), func(p *prospect) bool { return p.read != nil })
}

func (c *cascade) readQuestion(p *prospect) llm.Question[judgement] {
	room := max(c.readTokens()-readQuestion(c.person, p.row.Job, "").Prompt().Tokens(), leastExcerpt)
	return readQuestion(c.person, p.row.Job, digest(p.row.Requirements, p.description, room))
}

func idsOf(prospects []*prospect) []string {
	ids := make([]string, len(prospects))
	for i, p := range prospects {
		ids[i] = p.row.ID
	}
	return ids
}
