package screen

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"jobsift/internal/store"
	"jobsift/internal/words"
)

// Forget deletes people from the index, the model cache and every review, and counts the cached entries and the
// reviews that held them. Unless everyone goes, their files are marked so that no screening reads them again.
func Forget(ctx context.Context, tx *store.Tx, people []*Person, everyone bool) (cached, changed int, err error) {
	for _, person := range people {
		for _, f := range person.Copies {
			n, err := tx.DeleteResume(ctx, f.ResumeID)
			if err = cmp.Or(err, tx.MarkForgotten(ctx, f.ResumeID, !everyone)); err != nil {
				return 0, 0, err
			}
			cached += n
		}
	}
	reviews, err := Reviews(ctx, &tx.Reader, "", -1)
	for i := 0; err == nil && i < len(reviews); i++ {
		v := reviews[i]
		before, _ := json.Marshal(v)
		if everyone {
			v.Standings, v.Choices, v.Steps = nil, nil, nil
		}
		for _, person := range people {
			v.forget(person)
		}
		if after, _ := json.Marshal(v); !slices.Equal(before, after) {
			changed, err = changed+1, v.save(ctx, tx)
		}
	}
	// The names of files that could not be read may be a person's too. They are tried again at the next screening.
	files, listErr := tx.ResumeFiles(ctx, "")
	for _, f := range files {
		if f.Problem != nil && f.Path == f.Source || everyone {
			err = cmp.Or(err, tx.DeleteResumeFile(ctx, f.Folder, f.Path))
		}
	}
	return cached, changed, cmp.Or(err, listErr)
}

// Remembered gives the people of that name, file or id of whom only a decision is left.
func Remembered(reviews []*Review, ref string) []*Person {
	var people []*Person
	for _, v := range reviews {
		for _, c := range v.Choices {
			if c.ID == ref || c.File == ref || words.Key(c.Name) == words.Key(ref) {
				people = append(people, &Person{ID: c.ID, Name: c.Name, File: c.File, Copies: []store.ResumeFile{{Folder: v.Folder, Path: c.File, Source: c.File, ResumeID: c.ID}}})
			}
		}
	}
	return people
}

// forget takes a person out of the review. Chats go whole, as they may quote anyone, and so do the notes on others that name them.
func (v *Review) forget(p *Person) {
	var ids []string
	for _, f := range p.Copies {
		ids = append(ids, f.ResumeID)
	}
	for _, choice := range v.Choices {
		if choice.isOf(p) {
			ids = append(ids, choice.ID)
		}
	}
	isTheirs := func(id string) bool { return slices.Contains(ids, id) }
	if !slices.ContainsFunc(ids, func(id string) bool { _, ranked := v.Standings[id]; return ranked }) &&
		!slices.ContainsFunc(v.Steps, func(step Step) bool { return slices.ContainsFunc(step.Candidates, isTheirs) }) {
		return
	}
	for _, id := range ids {
		delete(v.Standings, id)
	}
	scrub := func(text *string) {
		split := words.Split(*text)
		if slices.ContainsFunc(words.Split(p.Name), func(part string) bool { return len(part) > 2 && slices.Contains(split, part) }) {
			*text = "[removed]"
		}
	}
	v.Choices = slices.DeleteFunc(v.Choices, func(choice Choice) bool { return isTheirs(choice.ID) })
	v.Steps = slices.DeleteFunc(v.Steps, func(step Step) bool {
		return slices.ContainsFunc(step.Candidates, isTheirs) || step.Action == actionChat
	})
	for i := range v.Choices {
		scrub(&v.Choices[i].Note)
	}
	for i := range v.Steps {
		scrub(&v.Steps[i].Input)
		v.Steps[i].Ranking = slices.DeleteFunc(v.Steps[i].Ranking, func(row Placed) bool { return isTheirs(row.ID) })
	}
}

// unlink takes what was written about resumes that have left the index out of the reviews, where no later forgetting
// could find it. A decision stays, with its steps: it bears the person's name.
func (v *Review) unlink(gone []string) (changed bool) {
	before := len(v.Steps)
	v.Steps = slices.DeleteFunc(v.Steps, func(step Step) bool {
		return step.Output != "" && slices.ContainsFunc(step.Candidates, func(id string) bool { return slices.Contains(gone, id) })
	})
	return len(v.Steps) < before
}
