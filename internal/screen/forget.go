package screen

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"jobsift/internal/store"
)

// forgottenMark takes the place of a forgotten person's name in what was written about others.
const forgottenMark = "[forgotten]"

// Forgetting takes one person, or everyone, out of the store and of the decision logs.
type Forgetting struct {
	Subjects []Subject
	// All says that the subjects are everyone.
	All bool
	// others are the names of the people who stay.
	others []string

	// Cached counts the model answers and embeddings that went; Reviews, those that the people were taken out of.
	Cached, Reviews int
}

// NewForgetting prepares to forget some of the stored people.
func NewForgetting(everyone *Pool, subjects []Subject, all bool) *Forgetting {
	f := &Forgetting{Subjects: subjects, All: all}
	for _, person := range everyone.People {
		if !all && !f.covers(person.ID) {
			f.others = append(f.others, person.realName())
		}
	}
	return f
}

func (f *Forgetting) ids() (ids []string) {
	for _, subject := range f.Subjects {
		ids = append(ids, subject.IDs...)
	}
	return ids
}

func (f *Forgetting) covers(id string) bool {
	return f.All || slices.ContainsFunc(f.Subjects, func(subject Subject) bool { return slices.Contains(subject.IDs, id) })
}

// FromStore deletes the people's resumes, uploads and cached answers, and takes them out of every review.
// Unless everyone goes, their files are marked so that no screening reads them again.
func (f *Forgetting) FromStore(ctx context.Context, tx *store.Tx) error {
	if err := f.deleteFiles(ctx, tx); err != nil {
		return err
	}
	for _, id := range f.ids() {
		cached, err := tx.DeleteResume(ctx, id)
		err = errors.Join(err, tx.DeleteUploadsOfFile(ctx, id), tx.DeleteFormerResume(ctx, id), tx.MarkForgotten(ctx, id, !f.All))
		if err != nil {
			return err
		}
		f.Cached += cached
	}
	reviews, err := Reviews(ctx, &tx.Reader, "", -1)
	if err != nil {
		return err
	}
	for _, v := range reviews {
		before, _ := json.Marshal(v)
		f.fromReview(v)
		if after, _ := json.Marshal(v); slices.Equal(before, after) {
			continue
		}
		f.Reviews++
		if err := v.save(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

// deleteFiles removes the files that belong to no resume: those that were named, or with everyone, all that are left.
func (f *Forgetting) deleteFiles(ctx context.Context, tx *store.Tx) error {
	if !f.All {
		var err error
		for _, subject := range f.Subjects {
			for _, file := range subject.Files {
				err = errors.Join(err, tx.DeleteResumeFile(ctx, file.Folder, file.Path), tx.DeleteUpload(ctx, file.Folder, file.Path))
			}
		}
		return err
	}
	files, err := tx.ResumeFiles(ctx, "")
	for _, file := range files {
		err = errors.Join(err, tx.DeleteResumeFile(ctx, file.Folder, file.Path))
	}
	formers, listErr := tx.FormerResumes(ctx)
	for _, former := range formers {
		err = errors.Join(err, tx.DeleteFormerResume(ctx, former.ID))
	}
	return errors.Join(err, listErr, tx.DeleteAllUploads(ctx))
}

func (f *Forgetting) fromReview(v *Review) {
	if f.All {
		v.Ranked = nil
		v.Choices = nil
		v.Steps = nil
		return
	}
	known := f.isIn(v.Steps) || slices.ContainsFunc(f.ids(), func(id string) bool {
		_, ranked := v.Ranked[id]
		return ranked
	})
	for _, id := range f.ids() {
		delete(v.Ranked, id)
	}
	v.Choices = f.fromChoices(v.Choices, known)
	v.Steps = f.fromSteps(v.Steps, known)
}

// isIn reports whether the people were candidates in the review that some steps are of.
func (f *Forgetting) isIn(steps []Step) bool {
	return slices.ContainsFunc(steps, func(step Step) bool {
		return slices.ContainsFunc(step.Candidates, f.covers) ||
			slices.ContainsFunc(step.Ranking, func(row LoggedRow) bool { return f.covers(row.ID) })
	})
}

func (f *Forgetting) fromChoices(choices []Choice, known bool) []Choice {
	choices = slices.DeleteFunc(choices, func(choice Choice) bool { return f.covers(choice.ID) })
	for i := range choices {
		choices[i].Note = f.fromText(choices[i].Note, known)
	}
	return choices
}

// fromSteps drops the steps that were about the people alone, and the turns of a chat that name them.
func (f *Forgetting) fromSteps(steps []Step, known bool) []Step {
	kept := steps[:0]
	for _, step := range steps {
		about := len(step.Candidates)
		step.Candidates = slices.DeleteFunc(step.Candidates, f.covers)
		step.Ranking = slices.DeleteFunc(step.Ranking, func(row LoggedRow) bool { return f.covers(row.ID) })
		input := f.fromText(step.Input, known)
		output := f.fromText(step.Output, known)
		named := input != step.Input || output != step.Output || len(step.Candidates) < about
		if about > 0 && len(step.Candidates) == 0 || named && step.Action == actionChat {
			continue
		}
		step.Input = input
		step.Output = output
		kept = append(kept, step)
	}
	return kept
}

// fromText takes the people's names and contacts out of what was written about others, and leaves the rest.
// A first name or a surname alone goes only in a review that knew them, and only if it can mean nothing else:
// "Turner" goes, but not "will" or "Will", nor a name that someone who stays has too.
func (f *Forgetting) fromText(text string, known bool) string {
	names := slices.Clone(f.others)
	for _, subject := range f.Subjects {
		for _, contact := range subject.contacts {
			text = strings.ReplaceAll(text, contact, forgottenMark)
		}
		names = append(names, subject.nameIn(text))
	}
	if text == "" {
		return ""
	}
	// Those who stay come first among the names, so a part that they share is left as it is.
	replacement := func(name int) string {
		if name < len(f.others) {
			return ""
		}
		return forgottenMark
	}
	return replaceNames(text, names, replacement, func(word string) bool { return known && !isEverydayWord(word) })
}

// dropOutputAbout removes what was written about resumes that have left the store. A decision stays, with its steps.
func (v *Review) dropOutputAbout(gone []string) (changed bool) {
	before := len(v.Steps)
	v.Steps = slices.DeleteFunc(v.Steps, func(step Step) bool { return step.Output != "" && share(step.Candidates, gone) })
	return len(v.Steps) < before
}
