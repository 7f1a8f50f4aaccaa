package screen

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// Person is whoever one or more resumes belong to.
type Person struct {
	// ID is that of the latest resume, which is the one that is scored.
	ID   string   `json:"id"`
	Name string   `json:"name" jsonschema:"From the resume, else its file's name; it never counts"`
	File string   `json:"file"`
	Also []string `json:"also" jsonschema:"The person's other files"`

	// Copies are all their files, the latest first.
	Copies []store.ResumeFile `json:"-"`
	// formerIDs are their resumes whose files have left.
	formerIDs []string
	facts     *facts
}

// realName is the person's name, also when Name hides it.
func (p *Person) realName() string { return cmp.Or(p.facts.name(), stemOfFile(p.Copies[0].Path)) }

func stemOfFile(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// ids gives the ids of all their resumes, past ones too.
func (p *Person) ids() []string {
	var ids []string
	for _, f := range p.Copies {
		ids = append(ids, f.ResumeID)
	}
	return append(ids, p.formerIDs...)
}

// Unread is a file that was not assessed.
type Unread struct {
	File  string          `json:"file"`
	Code  job.Code        `json:"code"`
	Cause string          `json:"cause"`
	Hint  message.Message `json:"hint,omitzero"`
	// Folder is where File is.
	Folder string `json:"-"`
}

func (u Unread) String() string {
	if strings.Contains(u.Cause, u.File) {
		return u.Cause
	}
	return u.File + ": " + u.Cause
}

// Pool is the people whose resumes some files hold.
type Pool struct {
	People []*Person
	Unread []Unread
	// hidden says that names are replaced in all that the pool gives out.
	hidden bool
}

// LoadPool reads the stored facts of some files, and folds each person's resumes into one.
func LoadPool(ctx context.Context, st *store.Store, files []store.ResumeFile) (*Pool, error) {
	pool := &Pool{}
	var ids []string
	for _, f := range files {
		if f.Problem != nil {
			pool.Unread = append(pool.Unread, Unread{f.Path, f.Problem.Code, f.Problem.Error(), f.Problem.Hint, f.Folder})
		} else {
			ids = append(ids, f.ResumeID)
		}
	}
	byID, renewed, err := loadFacts(ctx, &st.Reader, ids)
	if err != nil {
		return nil, err
	}
	keepRenewed(ctx, st, renewed)
	files = slices.DeleteFunc(slices.Clone(files), func(f store.ResumeFile) bool { return byID[f.ResumeID] == nil })
	slices.SortStableFunc(files, func(a, b store.ResumeFile) int { return job.Unstamp(b.ModifiedAt).Compare(job.Unstamp(a.ModifiedAt)) })
	pool.People = foldCopies(files, byID)
	formers, err := st.FormerResumes(ctx)
	linkFormerResumes(pool.People, formers)
	return pool, err
}

// keepRenewed stores facts that were read again. If it cannot, they are only read once more.
func keepRenewed(ctx context.Context, st *store.Store, renewed []store.StoredResume) {
	if len(renewed) == 0 {
		return
	}
	_ = st.WriteBulk(ctx, func(tx *store.Tx) error {
		for _, resume := range renewed {
			if err := tx.UpdateResumeFacts(ctx, resume); err != nil {
				return err
			}
		}
		return nil
	})
}

// setAside moves the job description itself from the people to the unread files.
func (p *Pool) setAside(fingerprint uint32) {
	if at := slices.IndexFunc(p.People, func(person *Person) bool { return person.facts.Fingerprint == fingerprint }); at >= 0 {
		p.Unread = append(p.Unread, Unread{File: p.People[at].File, Code: job.InvalidArgument, Cause: "it is the job description itself"})
		p.People = slices.Delete(p.People, at, at+1)
	}
}

// Exactly gives the people whose id, file, e-mail address or whole name a reference is.
func (p *Pool) Exactly(ref string) []*Person {
	ref = strings.TrimSpace(ref)
	byFile := p.filter(func(person *Person) bool {
		return ref == person.File || ref == Alias(person.ID) || slices.ContainsFunc(person.Copies, func(f store.ResumeFile) bool {
			return f.ResumeID == ref || f.Path == ref || path.Join(f.Folder, f.Path) == ref
		})
	})
	if len(byFile) > 0 || words.Key(ref) == "" {
		return byFile
	}
	return p.filter(func(person *Person) bool {
		return words.Key(person.realName()) == words.Key(ref) || slices.Contains(person.facts.contacts(), contactKey(ref)) ||
			slices.ContainsFunc(person.Copies, func(f store.ResumeFile) bool { return path.Base(f.Path) == ref })
	})
}

// Match gives the people whom a reference names exactly; else by a file's name without its ending,
// by part of a name, or by the start of an id.
func (p *Pool) Match(ref string) []*Person {
	const shortestID = 4
	if found := p.Exactly(ref); len(found) > 0 {
		return found
	}
	ref = strings.TrimSpace(ref)
	byFile := p.filter(func(person *Person) bool {
		return slices.ContainsFunc(person.Copies, func(f store.ResumeFile) bool { return stemOfFile(f.Path) == ref })
	})
	if len(byFile) > 0 {
		return byFile
	}
	return p.filter(func(person *Person) bool {
		return words.HasPhrase(words.Split(person.realName()), words.Split(ref)) || len(ref) >= shortestID && strings.HasPrefix(person.ID, ref)
	})
}

func (p *Pool) filter(keep func(*Person) bool) []*Person {
	return slices.DeleteFunc(slices.Clone(p.People), func(person *Person) bool { return !keep(person) })
}

// One gives the one person whom a reference names.
func (p *Pool) One(ref string) (*Person, error) {
	found := p.Match(ref)
	switch len(found) {
	case 0:
		return nil, job.Errorf(job.NotFound, "no candidate is %q", words.Clip(ref, 80)).
			WithHint("Give a rank, an id, a file or a name from the list.")
	case 1:
		return found[0], nil
	}
	return nil, severalPeople(ref, found)
}

func severalPeople(ref string, found []*Person) error {
	return job.Errorf(job.InvalidArgument, "%q names %d people", words.Clip(ref, 80), len(found)).
		WithHint("Give the id of one: %s.", describe(found))
}

// describe lists a few people so that they can be told apart.
func describe(people []*Person) string {
	const most = 5
	var lines []string
	for _, person := range people[:min(len(people), most)] {
		lines = append(lines, person.ID+" ("+person.Name+", "+person.File+")")
	}
	return strings.Join(lines, "; ")
}
