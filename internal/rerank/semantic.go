package rerank

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/match"
	"jobsift/internal/profile"
	"jobsift/internal/rank"
)

// SemanticRows is how many of the best rows set the scale of similarity, which differs from one model to the next.
const SemanticRows = 100

// Semantic judges every row again with the signal from embeddings, and sorts the rows anew.
// It moves only jobs that passed the gates. The ranking should hold SemanticRows rows or more.
func (m Model) Semantic(ctx context.Context, request rank.Request, ranking *rank.Ranking) (err error) {
	rows := ranking.Results
	if len(rows) == 0 {
		return nil
	}
	meter := llm.NewMeter(rank.StageSemantic)
	request.Similarity, err = m.similarity(ctx, meter, request.Profile, jobsOf(rows), min(len(rows), SemanticRows))
	if err != nil {
		m.record(ranking, meter.Stage(len(rows), 0))
		ranking.Warnings = append(ranking.Warnings, caution("the ranking stands without embeddings", err))
		return notTheModel(ctx, err)
	}
	m.record(ranking, meter.Stage(len(rows), len(rows)))
	return rank.Rejudge(ctx, m.Store, request, rows)
}

// WithSimilarity gives a request the Similarity by which Semantic would judge one job among the best rows.
// When the model fails, the request stands and the warning says why.
func (m Model) WithSimilarity(ctx context.Context, request *rank.Request, best []rank.Result, j *job.Job) (warning string, err error) {
	request.Similarity, err = m.similarity(ctx, llm.NewMeter(rank.StageSemantic), request.Profile, append(jobsOf(best), j), max(len(best), 1))
	if err != nil {
		return caution("the score stands without embeddings", err), notTheModel(ctx, err)
	}
	return "", nil
}

// PlanSemantic adds what Semantic would send, given the cache.
func (m Model) PlanSemantic(ctx context.Context, plan *Plan, request rank.Request, rows []rank.Result) error {
	meter := llm.NewMeter(rank.StageSemantic)
	texts, err := m.textsToEmbed(ctx, request.Profile, jobsOf(rows))
	if err == nil && len(rows) > 0 {
		err = m.Client.PlanEmbed(ctx, meter, texts)
	}
	plan.Stages = append(plan.Stages, meter.Stage(len(rows), len(rows)))
	return err
}

// similarity compares jobs with the profile. The first few of them set the scale.
func (m Model) similarity(ctx context.Context, meter *llm.Meter, p job.Profile, jobs []*job.Job, first int) (*match.Similarity, error) {
	texts, err := m.textsToEmbed(ctx, p, jobs)
	if err != nil {
		return nil, err
	}
	vectors, err := m.Client.Embed(ctx, meter, texts)
	if err != nil {
		return nil, err
	}
	cosines := make([]float64, len(jobs))
	byJob := make(map[int64]float64, len(jobs))
	for i, vector := range vectors[1:] {
		cosines[i] = vectors[0].Similarity(vector)
		byJob[jobs[i].N] = cosines[i]
	}
	return match.NewSimilarity(byJob, cosines[:first]), nil
}

// textsToEmbed gives the person's text and then each job's. Place and pay are left to the gates, and
// a job's text depends on no other posting, so that its embedding is paid for once.
func (m Model) textsToEmbed(ctx context.Context, p job.Profile, jobs []*job.Job) ([]llm.Text, error) {
	p = profile.ForModel(p)
	person := joinSet([]string{joinSet(p.TargetTitles, ", "), joinSet(p.Skills, ", ")}, "\n")
	texts := []llm.Text{{Subject: "profile", Content: person}}
	for _, j := range jobs {
		description, err := m.Store.Description(ctx, j.N)
		if err != nil {
			return nil, err
		}
		texts = append(texts, llm.Text{Subject: j.ID, Content: j.Title + "\n" + excerpt(description, nil, llm.EmbedTokens-20)})
	}
	return texts, nil
}

func jobsOf(rows []rank.Result) []*job.Job {
	jobs := make([]*job.Job, len(rows))
	for i, row := range rows {
		jobs[i] = row.Job
	}
	return jobs
}
