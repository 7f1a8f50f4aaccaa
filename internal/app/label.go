package app

import (
	"context"
	"slices"

	"jobsift/eval/recall"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

// GradeWords are the words for each job.Grade, and last the one that takes a label away.
var GradeWords = []string{"no", "maybe", "yes", "clear"}

// LabelInput grades a job.
type LabelInput struct {
	JobID string `json:"job_id"`
	Grade string `json:"grade" jsonschema:"yes (would apply), maybe (worth a look), no, or clear"`
	ProfileRef
}

// Labelled is a job with the person's grade of it.
type Labelled struct {
	Profile string `json:"profile"`
	job.Summary
	Grade *job.Grade `json:"grade,omitempty" jsonschema:"2 yes, 1 maybe, 0 no; absent once cleared"`
}

// LabelJob records what a person thinks of a job.
var LabelJob = Define(Spec{
	Name: "label_job", Title: "Label a job", Toolsets: []Toolset{ToolsetTrack}, Writes: true, Destructive: true,
	Description: "Records the person's own verdict on a job, replacing an earlier one. Later rankings move similar jobs up or down, " +
		"and leave out a job labelled no. Label only what the person said, never your own guess.",
}, func(a *App, ctx context.Context, in LabelInput) (Labelled, error) {
	if digit := slices.Index([]string{"0", "1", "2"}, in.Grade); digit >= 0 {
		in.Grade = GradeWords[digit]
	}
	word, err := OneOf("grade", in.Grade, GradeWords)
	if err != nil {
		return Labelled{}, err
	}
	named, err := a.profile(ctx, in.ProfileRef)
	if err == nil && (named.Name == "" || word == "") {
		err = job.Errorf(job.InvalidArgument, "a label needs a grade and a named profile").WithHint("Give grade, and profile_name with an inline profile.")
	}
	if err != nil {
		return Labelled{}, err
	}
	out := Labelled{Profile: named.Name}
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		j, err := tx.Job(ctx, in.JobID)
		if err != nil {
			return err
		}
		out.Summary = j.Summary(a.Now())
		if err := tx.ClearLabel(ctx, named.Name, j.N); err != nil || word == "clear" {
			return err
		}
		out.Grade = new(job.Grade(slices.Index(GradeWords, word)))
		return tx.PutLabel(ctx, named.Name, j.N, *out.Grade, a.Now())
	})
	return out, err
})

// LabelsInput picks whose labels.
type LabelsInput struct {
	ProfileName string `json:"profile_name,omitempty" jsonschema:"Every profile unless given"`
}

// LabelList holds labels, oldest first.
type LabelList struct {
	Labels []Labelled `json:"labels"`
	Qrels  string     `json:"qrels" jsonschema:"The same labels as TREC qrels"`
}

// ListLabels gives the stored labels.
var ListLabels = Define(Spec{Name: "list_labels", Title: "List labels", Description: "Lists the labels, also as TREC qrels."},
	func(a *App, ctx context.Context, in LabelsInput) (out LabelList, err error) {
		names, err := a.labelledProfiles(ctx, in.ProfileName)
		for i := 0; err == nil && i < len(names); i++ {
			err = a.Store.Read(ctx, func(st *store.Reader) error { return a.appendLabels(ctx, st, names[i], &out) })
		}
		return out, err
	})

func (a *App) labelledProfiles(ctx context.Context, only string) ([]string, error) {
	if only != "" {
		return []string{only}, nil
	}
	return a.Store.LabelledProfiles(ctx)
}

func (a *App) appendLabels(ctx context.Context, st *store.Reader, name string, out *LabelList) error {
	labels, err := st.Labels(ctx, name)
	if err != nil {
		return err
	}
	ns := make([]int64, len(labels))
	for i, label := range labels {
		ns[i] = label.JobN
	}
	jobs, err := st.Jobs(ctx, ns)
	if err != nil {
		return err
	}
	for i, label := range labels {
		out.Labels = append(out.Labels, Labelled{name, jobs[i].Summary(a.Now()), &label.Grade})
	}
	judgements, err := recall.StoredJudgements(ctx, st, name)
	out.Qrels += recall.Qrels(judgements)
	return err
}
