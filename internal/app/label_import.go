package app

import (
	"cmp"
	"context"
	"slices"

	"jobsift/eval/recall"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
)

// QrelsInput is a TREC qrels file: query, iteration, document and grade on each line.
type QrelsInput struct {
	Qrels       string `json:"qrels"`
	ProfileName string `json:"profile_name,omitempty" jsonschema:"Keep every label under this profile, whatever its line names"`
	Replace     bool   `json:"replace,omitempty" jsonschema:"Replace the labels that the file grades otherwise"`
}

// LabelCounts says what an import of labels did.
type LabelCounts struct {
	Imported        int               `json:"imported" jsonschema:"Lines whose grade is now stored"`
	Replaced        int               `json:"replaced" jsonschema:"Those of them that replaced another label"`
	Skipped         []message.Message `json:"skipped" jsonschema:"Each line that was left out, and why"`
	UnknownProfiles []string          `json:"unknown_profiles" jsonschema:"Names that got labels, though no profile is stored under them"`
}

// ImportLabels stores the labels of a qrels file.
var ImportLabels = Define(Spec{
	Name: "import_labels", Title: "Import labels", Writes: true, Destructive: true,
	Description: "Stores labels from TREC qrels. A job that has another label keeps it, unless replace is set.",
}, func(a *App, ctx context.Context, in QrelsInput) (out LabelCounts, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		var judgements []recall.Judgement
		if judgements, out.Skipped, err = recall.ReadQrels(ctx, &tx.Reader, in.Qrels); err != nil {
			return err
		}
		profiles, err := tx.Profiles(ctx)
		if err != nil {
			return err
		}
		// earlier holds each profile's labels as they were before the import.
		earlier := map[string]map[int64]job.Grade{}
		for _, j := range judgements {
			j.Profile = cmp.Or(in.ProfileName, j.Profile)
			if problem := whyNoLabel(j); !problem.IsZero() {
				out.Skipped = append(out.Skipped, problem)
				continue
			}
			if earlier[j.Profile] == nil {
				if earlier[j.Profile], err = tx.Grades(ctx, j.Profile); err != nil {
					return err
				}
				if !slices.ContainsFunc(profiles, func(p store.NamedProfile) bool { return p.Name == j.Profile }) {
					out.UnknownProfiles = append(out.UnknownProfiles, j.Profile)
				}
			}
			if err := a.importLabel(ctx, tx, j, earlier[j.Profile], in.Replace, &out); err != nil {
				return err
			}
		}
		return nil
	})
	return out, err
})

func whyNoLabel(j recall.Judgement) message.Message {
	if j.Grade < int(job.GradeNo) || j.Grade > int(job.GradeYes) {
		return message.New("line %d: a label is 0, 1 or 2, not %d", j.Line, j.Grade)
	}
	return j.Problem
}

func (a *App) importLabel(ctx context.Context, tx *store.Tx, j recall.Judgement, earlier map[int64]job.Grade, replace bool, out *LabelCounts) error {
	grade, labelled := earlier[j.JobN]
	switch {
	case labelled && grade == job.Grade(j.Grade):
		out.Imported++
		return nil
	case labelled && !replace:
		out.Skipped = append(out.Skipped, message.New("line %d: you labelled %s %s, and that stays; %s takes the file's %s",
			j.Line, j.Name, GradeWords[grade], message.Argument("replace", ""), GradeWords[j.Grade]))
		return nil
	case labelled:
		out.Replaced++
		if err := tx.ClearLabel(ctx, j.Profile, j.JobN); err != nil {
			return err
		}
	}
	out.Imported++
	return tx.PutLabel(ctx, j.Profile, j.PostingN, job.Grade(j.Grade), a.Now())
}
