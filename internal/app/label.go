package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/recall"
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
		var qrels strings.Builder
		for i := 0; err == nil && i < len(names); i++ {
			err = a.Store.Read(ctx, func(st *store.Reader) error { return a.appendLabels(ctx, st, names[i], &out, &qrels) })
		}
		out.Qrels = qrels.String()
		return out, err
	})

func (a *App) labelledProfiles(ctx context.Context, only string) ([]string, error) {
	if only != "" {
		return []string{only}, nil
	}
	return a.Store.LabelledProfiles(ctx)
}

func (a *App) appendLabels(ctx context.Context, st *store.Reader, name string, out *LabelList, qrels *strings.Builder) error {
	labels, err := st.Labels(ctx, name)
	if err != nil {
		return err
	}
	ns, ids := make([]int64, len(labels)), make([]string, len(labels))
	for i, label := range labels {
		ns[i], ids[i] = label.JobN, label.ExternalID
	}
	jobs, err := st.Jobs(ctx, ns)
	if err != nil {
		return err
	}
	documents, err := st.Documents(ctx, ids)
	for i, label := range labels {
		out.Labels = append(out.Labels, Labelled{name, jobs[i].Summary(a.Now()), &label.Grade})
		// The source's id means the same in any tool, but only where it names one posting and fits a column.
		document := label.ExternalID
		if len(documents[document]) != 1 || len(strings.Fields(document)) != 1 {
			document = label.PostingID
		}
		qrels.WriteString(recall.QrelsLine(name, document, label.Grade))
	}
	return err
}

// QrelsInput is a TREC qrels file: query, iteration, document and grade on each line.
type QrelsInput struct {
	Qrels       string `json:"qrels"`
	ProfileName string `json:"profile_name,omitempty" jsonschema:"Keep every label under this profile, whatever its line names"`
}

// LabelCounts says what an import of labels did.
type LabelCounts struct {
	Imported        int      `json:"imported"`
	Skipped         []string `json:"skipped" jsonschema:"Each line that was left out, and why"`
	UnknownProfiles []string `json:"unknown_profiles" jsonschema:"Names that got labels, though no profile is stored under them"`
}

// ImportLabels stores the labels of a qrels file.
var ImportLabels = Define(Spec{Name: "import_labels", Title: "Import labels", Description: "Stores labels from TREC qrels.", Writes: true, Destructive: true},
	func(a *App, ctx context.Context, in QrelsInput) (out LabelCounts, err error) {
		err = a.Store.Write(ctx, func(tx *store.Tx) error {
			judgements, skipped, err := recall.ReadQrels(ctx, &tx.Reader, in.Qrels)
			if err != nil {
				return err
			}
			out.Skipped = skipped
			stored, err := tx.Profiles(ctx)
			seen := map[string]bool{}
			for _, p := range stored {
				seen[p.Name] = true
			}
			for i := 0; err == nil && i < len(judgements); i++ {
				if j := judgements[i]; j.PostingN == 0 {
					out.Skipped = append(out.Skipped, j.Problem)
				} else {
					name := cmp.Or(in.ProfileName, j.Profile)
					if !seen[name] {
						seen[name], out.UnknownProfiles = true, append(out.UnknownProfiles, name)
					}
					out.Imported++
					err = tx.PutLabel(ctx, name, j.PostingN, j.Grade, a.Now())
				}
			}
			return err
		})
		return out, err
	})
