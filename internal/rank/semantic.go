package rank

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/match"
	"jobsift/internal/resume"
)

const (
	// SemanticRows is how many of the best rows set the scale of similarity, which differs from one model to the next.
	SemanticRows = 100
	// semanticPoints is what a job gains or loses at two standard deviations from their mean, and beyond.
	semanticPoints = 10
	// leastSpread keeps a few jobs that are all alike from being pulled apart.
	leastSpread = 0.02
)

// Semantic adds to every row a factor for how alike its text and the profile's are, and sorts the rows anew.
// It moves only jobs that passed the gates. The ranking should hold SemanticRows rows or more.
func (m Model) Semantic(ctx context.Context, request Request, ranking *Ranking) error {
	rows := ranking.Results
	if len(rows) == 0 {
		return nil
	}
	meter := llm.NewMeter(StageSemantic)
	similarities, err := m.similarities(ctx, meter, request.Profile, jobsOf(rows))
	m.record(ranking, meter.Stage(len(rows), len(similarities)))
	if err != nil {
		ranking.Warnings = append(ranking.Warnings, caution("the ranking stands without embeddings", err))
		return notTheModel(ctx, err)
	}
	scale := similarities[:min(len(rows), SemanticRows)]
	for i := range rows {
		rows[i].Score, rows[i].Factors = withSimilarity(rows[i].Score, rows[i].Factors, similarities[i], scale)
	}
	slices.SortStableFunc(rows, func(a, b Result) int { return cmp.Compare(b.Score, a.Score) })
	return nil
}

// ExplainSemantic adds to one job's verdict the factor that Semantic would give it among the best rows.
// When the model fails, the verdict stands and the warning says why.
func (m Model) ExplainSemantic(ctx context.Context, request Request, best []Result, j *job.Job, verdict *match.Verdict) (warning string, err error) {
	similarities, err := m.similarities(ctx, llm.NewMeter(StageSemantic), request.Profile, append(jobsOf(best), j))
	if err != nil {
		return caution("the score stands without embeddings", err), notTheModel(ctx, err)
	}
	verdict.Score, verdict.Factors = withSimilarity(verdict.Score, verdict.Factors, similarities[len(best)], similarities[:max(len(best), 1)])
	return "", nil
}

// PlanSemantic adds what Semantic would send, given the cache.
func (m Model) PlanSemantic(ctx context.Context, plan *Plan, request Request, rows []Result) error {
	meter := llm.NewMeter(StageSemantic)
	texts, err := m.textsToEmbed(ctx, request.Profile, jobsOf(rows))
	if err == nil && len(rows) > 0 {
		err = m.Client.PlanEmbed(ctx, meter, texts)
	}
	plan.Stages = append(plan.Stages, meter.Stage(len(rows), len(rows)))
	return err
}

func (m Model) similarities(ctx context.Context, meter *llm.Meter, p job.Profile, jobs []*job.Job) ([]float64, error) {
	texts, err := m.textsToEmbed(ctx, p, jobs)
	if err != nil {
		return nil, err
	}
	vectors, err := m.Client.Embed(ctx, meter, texts)
	if err != nil {
		return nil, err
	}
	similarities := make([]float64, len(jobs))
	for i, vector := range vectors[1:] {
		similarities[i] = vectors[0].Similarity(vector)
	}
	return similarities, nil
}

// textsToEmbed gives the person's text and then each job's. Place and pay are left to the gates, and
// a job's text depends on no other posting, so that its embedding is paid for once.
func (m Model) textsToEmbed(ctx context.Context, p job.Profile, jobs []*job.Job) ([]llm.Text, error) {
	person := joinSet([]string{joinSet(p.TargetTitles, ", "), joinSet(p.Skills, ", "), resume.WithoutContacts(p.Summary)}, "\n")
	texts := []llm.Text{{Subject: "profile", Content: person}}
	for _, j := range jobs {
		description, _, err := m.Store.Text(ctx, j.N)
		if err != nil {
			return nil, err
		}
		texts = append(texts, llm.Text{Subject: j.ID, Content: j.Title + "\n" + excerpt(description, nil, nil, llm.EmbedTokens-20)})
	}
	return texts, nil
}

// withSimilarity adds the semantic factor to a score, which stays within 0 to 100.
func withSimilarity(score float64, factors []match.Factor, similarity float64, scale []float64) (float64, []match.Factor) {
	var mean, variance float64
	for _, s := range scale {
		mean += s / float64(len(scale))
	}
	for _, s := range scale {
		variance += (s - mean) * (s - mean) / float64(len(scale))
	}
	deviations := (similarity - mean) / max(math.Sqrt(variance), leastSpread)
	tenths := func(x float64) float64 { return math.Round(10*x)/10 + 0 } // adding 0 turns -0 into 0
	points := tenths(min(max(semanticPoints*deviations/2, -semanticPoints, -score), semanticPoints, 100-score))
	detail := fmt.Sprintf("similarity %.2f to the profile; the best jobs average %.2f", similarity, mean)
	return tenths(score + points), append(slices.Clip(factors), match.Factor{Name: StageSemantic, Points: points, Detail: detail})
}

func jobsOf(rows []Result) []*job.Job {
	jobs := make([]*job.Job, len(rows))
	for i, row := range rows {
		jobs[i] = row.Job
	}
	return jobs
}
