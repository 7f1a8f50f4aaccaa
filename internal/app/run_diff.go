package app

import (
	"cmp"
	"context"
	"math"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/profile"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// RunsDiffInput names two recorded rankings.
type RunsDiffInput struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// RunsDiff says how one shortlist became another.
type RunsDiff struct {
	Before         job.Run          `json:"before"`
	After          job.Run          `json:"after"`
	ProfileChanges []profile.Change `json:"profile_changes"`
	Entered        []RowChange      `json:"entered"`
	Left           []RowChange      `json:"left"`
	Moved          []RowChange      `json:"moved"`
	Unmoved        int              `json:"unmoved"`
}

// RowChange is one job's place in two shortlists, from 1. It is 0 in a list that lacks the job.
type RowChange struct {
	ID      string            `json:"id"`
	Title   string            `json:"title"`
	Company string            `json:"company"`
	From    int               `json:"from"`
	To      int               `json:"to"`
	Why     []message.Message `json:"why"`
}

// DiffRuns compares two recorded rankings.
var DiffRuns = Define(Spec{
	Name: "diff_runs", Title: "Compare two rankings", Description: "Says which jobs entered, left and moved between two recorded rankings, and why.",
}, (*App).diffRuns)

// diffSide is one of two rankings. Its rows stand under the ids that their jobs have now, after any merges.
type diffSide struct {
	RecordedRun
	positions map[string]int
	jobs      []*job.Job
	// request judges a job that the run did not list. It is nil where the run's profile is no longer kept.
	request *rank.Request
}

func (a *App) diffRuns(ctx context.Context, in RunsDiffInput) (out RunsDiff, err error) {
	before, err := a.diffSide(ctx, in.Before)
	if err != nil {
		return out, err
	}
	after, err := a.diffSide(ctx, in.After)
	if err != nil {
		return out, err
	}
	out = RunsDiff{Before: before.Run, After: after.Run}
	if before.request != nil && after.request != nil {
		out.ProfileChanges = profile.Changes(before.request.Profile, after.request.Profile)
	}
	if out.Entered, err = a.missingFrom(ctx, before, after); err != nil {
		return out, err
	}
	if out.Left, err = a.missingFrom(ctx, after, before); err != nil {
		return out, err
	}
	for i := range out.Left {
		out.Left[i].From = out.Left[i].To
		out.Left[i].To = 0
	}
	for i, j := range after.jobs {
		switch from := before.positions[j.ID]; from {
		case 0:
		case i + 1:
			out.Unmoved++
		default:
			why := scoreChanges(before.Rows[from-1], after.Rows[i])
			if len(why) == 0 {
				why = append(why, message.New("its score is the same; other jobs moved"))
			}
			out.Moved = append(out.Moved, RowChange{ID: j.ID, Title: j.Title, Company: j.Company, From: from, To: i + 1, Why: why})
		}
	}
	return out, nil
}

func (a *App) diffSide(ctx context.Context, id string) (*diffSide, error) {
	run, err := a.recordedRun(ctx, id)
	if err != nil {
		return nil, err
	}
	if run.Kind != "rank" {
		return nil, job.Errorf(job.InvalidArgument, "the run %s is no ranking", id).WithHint("Find a ranking's id with %s.", message.Do("list_runs"))
	}
	side := &diffSide{RecordedRun: run, positions: map[string]int{}}
	for i, row := range run.Rows {
		j, err := a.Store.Job(ctx, row.JobID)
		if job.HasCode(err, job.NotFound) {
			j = &job.Job{ID: row.JobID}
		} else if err != nil {
			return nil, err
		}
		side.jobs = append(side.jobs, j)
		side.positions[j.ID] = cmp.Or(side.positions[j.ID], i+1)
	}
	if run.Shortlist.Profile == nil {
		return side, nil
	}
	ref := ProfileRef{Profile: run.Shortlist.Profile, ProfileName: run.Run.Profile, whole: true}
	request, _, err := a.shortlistRequest(ctx, RankInput{ProfileRef: ref})
	if stored, err := a.profile(ctx, ProfileRef{ProfileName: run.Run.Profile}); err == nil && stored.Name == run.Run.Profile {
		request.Profile.Career = stored.Profile.Career
	}
	request.Now = job.Unstamp(run.StartedAt)
	side.request = &request
	return side, err
}

// missingFrom gives the rows of one ranking that another lacks, with their places in To.
func (a *App) missingFrom(ctx context.Context, lacking, holding *diffSide) ([]RowChange, error) {
	var changes []RowChange
	for i, j := range holding.jobs {
		if lacking.positions[j.ID] > 0 {
			continue
		}
		why, err := a.whyAbsent(ctx, lacking, j, holding.Rows[i])
		if err != nil {
			return nil, err
		}
		changes = append(changes, RowChange{ID: j.ID, Title: j.Title, Company: j.Company, To: i + 1, Why: why})
	}
	return changes, nil
}

// whyAbsent judges a job under the profile of a run that did not list it. listed is its row in the other run.
func (a *App) whyAbsent(ctx context.Context, side *diffSide, j *job.Job, listed store.Scored) ([]message.Message, error) {
	one := func(key string, args ...any) []message.Message { return []message.Message{message.New(key, args...)} }
	switch {
	case j.N == 0:
		return one("it has been removed from the store"), nil
	case j.FirstSeenAt.After(job.Unstamp(side.StartedAt)):
		return one("it arrived after run %s", side.ID), nil
	case side.request == nil:
		return one("the profile of run %s is no longer kept", side.ID), nil
	}
	judged, err := rank.Explain(ctx, &a.Store.Reader, *side.request, j)
	if drop := judged.DroppedBy; drop != nil {
		return one("the gate %s drops it in run %s: %s", drop.Gate, side.ID, drop.Why), err
	}
	if len(side.Rows) == 0 || judged.Score > side.Rows[len(side.Rows)-1].Score {
		return one("it scores %g in run %s, which left it out by a filter, as seen before, or as a copy of a listed job", judged.Score, side.ID), err
	}
	why := one("it scores %g in run %s, whose last row has %g", judged.Score, side.ID, side.Rows[len(side.Rows)-1].Score)
	return append(why, scoreChanges(listed, store.Scored{Score: judged.Score, Factors: judged.Factors})...), err
}

// scoreChanges names each factor whose points differ between two judgements of a job.
func scoreChanges(before, after store.Scored) []message.Message {
	const noticeable = 0.1
	var changes []message.Message
	if after.ModelScore != nil && (before.ModelScore == nil || *before.ModelScore != *after.ModelScore) {
		changes = append(changes, message.New("the model scores it %g", *after.ModelScore))
	}
	if before.Factors == nil || after.Factors == nil {
		if before.Score != after.Score {
			changes = append(changes, message.New("its score went from %g to %g", before.Score, after.Score))
		}
		return changes
	}
	gained := map[string]float64{}
	for _, factor := range before.Factors {
		gained[factor.Name] -= factor.Points
	}
	for _, factor := range after.Factors {
		gained[factor.Name] += factor.Points
	}
	for _, factor := range slices.Concat(after.Factors, before.Factors) {
		if points := gained[factor.Name]; math.Abs(points) >= noticeable {
			changes = append(changes, message.Join(": ", message.New("%s %+.1f", factor.Name, points), factor.Detail))
		}
		delete(gained, factor.Name)
	}
	return changes
}
