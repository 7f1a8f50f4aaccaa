package screen

import (
	"cmp"
	"context"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// Person is one person's resume, and their other copies of it.
type Person struct {
	// ID is that of the latest copy, which is the one that is scored.
	ID   string   `json:"id"`
	Name string   `json:"name" jsonschema:"From the resume, else its file's name; it never counts"`
	File string   `json:"file"`
	Also []string `json:"also" jsonschema:"The person's other files"`

	// Copies are all their files, the latest first.
	Copies []store.ResumeFile `json:"-"`
	sketch *sketch
}

// Unread is a file that was not assessed.
type Unread struct {
	File  string          `json:"file"`
	Code  job.Code        `json:"code"`
	Cause string          `json:"cause"`
	Hint  message.Message `json:"hint,omitzero"`
}

// Pool is the people whose resumes some files hold.
type Pool struct {
	People []*Person
	Unread []Unread
}

// LoadPool reads the index for some files, and folds each person's copies.
func LoadPool(ctx context.Context, st *store.Reader, files []store.ResumeFile) (*Pool, error) {
	pool := &Pool{}
	var ids []string
	for _, f := range files {
		if f.Problem != nil {
			pool.Unread = append(pool.Unread, Unread{f.Path, f.Problem.Code, f.Problem.Error(), f.Problem.Hint})
		} else {
			ids = append(ids, f.ResumeID)
		}
	}
	encoded, err := st.ResumeSketches(ctx, ids)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(slices.Clone(files), func(f store.ResumeFile) bool { return encoded[f.ResumeID] == nil })
	slices.SortStableFunc(files, func(a, b store.ResumeFile) int { return job.Unstamp(b.ModifiedAt).Compare(job.Unstamp(a.ModifiedAt)) })
	sketches, workers := make([]*sketch, len(files)), runtime.GOMAXPROCS(0)
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() (err error) {
			for i := worker; i < len(files) && err == nil; i += workers {
				sketches[i], err = decodeSketch(encoded[files[i].ResumeID])
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, job.Errorf(job.Internal, "%w", err).WithHint("Screen the folder again with %s.", message.Argument("reread", ""))
	}
	pool.fold(files, sketches)
	return pool, nil
}

// fold joins files with the same text, and files that share a contact or a name and most of their words.
// A name or an address alone proves nothing: namesakes exist, and agencies put their own address on every resume.
func (p *Pool) fold(files []store.ResumeFile, sketches []*sketch) {
	const mostNamesakes = 20
	byText, byKey := map[term]*Person{}, map[string][]*Person{}
	for i, f := range files {
		s := sketches[i]
		keys := slices.Clone(s.Contacts)
		if s.Name != "" {
			keys = append(keys, words.Key(s.Name))
		}
		person := byText[s.fingerprint]
		if person != nil && (person.sketch.Name != s.Name || len(person.sketch.lines) != len(s.lines)) {
			person = nil
		}
		for _, key := range keys {
			known := byKey[key][:min(len(byKey[key]), mostNamesakes)]
			if person == nil {
				if at := slices.IndexFunc(known, func(other *Person) bool { return samePerson(s, other.sketch) }); at >= 0 {
					person = known[at]
				}
			}
		}
		if person == nil {
			stem := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
			person = &Person{ID: f.ResumeID, Name: cmp.Or(s.Name, stem), File: f.Path, sketch: s}
			p.People, byText[s.fingerprint] = append(p.People, person), person
			for _, key := range keys {
				byKey[key] = append(byKey[key], person)
			}
		} else {
			person.Also = append(person.Also, f.Path)
		}
		person.Copies = append(person.Copies, f)
	}
	slices.SortFunc(p.People, func(a, b *Person) int { return cmp.Compare(a.File, b.File) })
}

func samePerson(a, b *sketch) bool {
	x, y := words.Split(a.Name), words.Split(b.Name)
	if len(x) > len(y) {
		x, y = y, x
	}
	if slices.ContainsFunc(x, func(part string) bool { return len(part) > 1 && !slices.Contains(y, part) }) {
		return false
	}
	least := 0.85
	if sharesContact(a, b) && len(x) > 0 {
		least = 0.5
	}
	return overlap(a, b) >= least
}

func sharesContact(a, b *sketch) bool {
	return slices.ContainsFunc(a.Contacts, func(contact string) bool { return slices.Contains(b.Contacts, contact) })
}

// overlap is the share of two resumes' terms that both have.
func overlap(a, b *sketch) float64 {
	holders, both := map[term]int{}, 0
	for side, s := range []*sketch{a, b} {
		for _, line := range s.lines {
			for _, t := range line.terms {
				if holders[t] == 1 && side == 1 {
					both++
				}
				holders[t] |= 1 << side
			}
		}
	}
	return float64(both) / float64(max(len(holders), 1))
}

// has reports whether one of the person's copies has that id.
func (p *Person) has(id string) bool {
	return slices.ContainsFunc(p.Copies, func(f store.ResumeFile) bool { return f.ResumeID == id })
}

// Match gives the people whom a reference names: by id, file, e-mail address or whole name, else by part of a name or the start of an id.
func (p *Pool) Match(ref string) []*Person {
	ref = strings.TrimSpace(ref)
	key, split := words.Key(ref), words.Split(ref)
	for _, matches := range []func(*Person) bool{
		func(person *Person) bool {
			return slices.ContainsFunc(person.Copies, func(f store.ResumeFile) bool {
				return f.ResumeID == ref || f.Path == ref || path.Join(f.Folder, f.Path) == ref
			})
		},
		func(person *Person) bool {
			return words.Key(person.Name) == key || slices.Contains(person.sketch.Contacts, strings.ToLower(ref)) ||
				slices.ContainsFunc(person.Copies, func(f store.ResumeFile) bool {
					return path.Base(f.Path) == ref || strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)) == ref
				})
		},
		func(person *Person) bool {
			return words.HasPhrase(words.Split(person.Name), split) || len(ref) >= 4 && strings.HasPrefix(person.ID, ref)
		},
	} {
		if found := slices.DeleteFunc(slices.Clone(p.People), func(person *Person) bool { return key == "" || !matches(person) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// One gives the one person whom a reference names.
func (p *Pool) One(ref string) (*Person, error) {
	found := p.Match(ref)
	if ref = words.Clip(ref, 80); len(found) == 0 {
		return nil, job.Errorf(job.NotFound, "no candidate is %q", ref).WithHint("Give a rank, an id, a file or a name from the list.")
	}
	if len(found) > 1 {
		var choices []string
		for _, person := range found[:min(len(found), 5)] {
			choices = append(choices, person.ID+" ("+person.File+")")
		}
		return nil, job.Errorf(job.InvalidArgument, "%q names %d people", ref, len(found)).WithHint("Give one's id: %s.", strings.Join(choices, ", "))
	}
	return found[0], nil
}

// AllOf gives the people who go by one person's name and share a contact with them, however their resumes differ.
func (p *Pool) AllOf(person *Person) []*Person {
	return slices.DeleteFunc(slices.Clone(p.People), func(other *Person) bool {
		return other != person && (person.sketch.Name == "" || words.Key(other.Name) != words.Key(person.Name) || !sharesContact(other.sketch, person.sketch))
	})
}
