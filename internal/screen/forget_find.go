package screen

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// Subject is all that the store knows of one person who is to be forgotten, or one file that could not be read.
type Subject struct {
	Name string
	// IDs are those of all their resumes, past ones too.
	IDs   []string
	Files []store.ResumeFile
	// writtenName and contacts are what others may have written of them. Name may only be that of a file.
	writtenName string
	contacts    []string
	// nameHash recognises the name of someone of whom only hashes are left.
	nameHash string
}

// nameIn gives the person's name: as it is known, or else as a text spells it out.
func (s Subject) nameIn(text string) string {
	const longestName = 6
	if s.writtenName != "" || s.nameHash == "" {
		return s.writtenName
	}
	split := slices.Concat(words.Split(s.Name), words.Split(text))
	for from := range split {
		for to := from + 1; to <= min(from+longestName, len(split)); to++ {
			if name := strings.Join(split[from:to], " "); hashOf(name) == s.nameHash {
				return name
			}
		}
	}
	return ""
}

// Everyone gives all the stored people, of every folder.
func Everyone(ctx context.Context, st *store.Store) (*Pool, error) {
	files, err := st.ResumeFiles(ctx, "")
	if err != nil {
		return nil, err
	}
	return LoadPool(ctx, st, files)
}

// SubjectOf gives a stored person as one to forget.
func SubjectOf(p *Person) Subject {
	identity := p.facts.Career.Identity
	return Subject{
		Name: p.realName(), IDs: p.ids(), Files: p.Copies,
		writtenName: identity.Name, contacts: slices.Concat(identity.Emails, identity.Phones),
	}
}

// FindSubject gives the one person whose whole name, e-mail address, file or id a reference is, also when their file has
// left its folder. A part of a name is refused with the names that it could mean, since forgetting cannot be undone.
func FindSubject(ctx context.Context, st *store.Store, everyone *Pool, ref string) (Subject, error) {
	ref = strings.TrimSpace(ref)
	spellings := []string{ref, AbsolutePath(ref)}
	for _, spelling := range spellings {
		if found := everyone.Exactly(spelling); len(found) == 1 {
			return SubjectOf(found[0]), nil
		} else if len(found) > 1 {
			return Subject{}, severalPeople(ref, found)
		}
	}
	if subject, err := findUnreadFile(ctx, st, spellings); err != nil || len(subject.Files) > 0 {
		return subject, err
	}
	if subject, err := findFormer(ctx, st, spellings); err != nil || len(subject.IDs) > 0 {
		return subject, err
	}
	if near := everyone.Match(ref); len(near) > 0 {
		return Subject{}, job.Errorf(job.InvalidArgument, "nobody is called exactly %q, so nobody was forgotten", words.Clip(ref, 80)).
			WithHint("If you mean one of these, give the whole name or the id: %s.", describe(near))
	}
	return Subject{}, job.Errorf(job.NotFound, "the store holds nobody called %q", words.Clip(ref, 80)).
		WithHint("Give a whole name, an e-mail address, a file or an id; see %s.", message.Do("list_resumes"))
}

// AbsolutePath spells a path as the store does, whether or not its file still exists.
func AbsolutePath(name string) string {
	dir, err := filepath.Abs(filepath.Dir(name))
	if err != nil {
		return name
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return path.Join(dir, filepath.Base(name))
}

func findUnreadFile(ctx context.Context, st *store.Store, spellings []string) (Subject, error) {
	files, err := st.ResumeFiles(ctx, "")
	files = slices.DeleteFunc(files, func(f store.ResumeFile) bool {
		return f.Problem == nil || !share(spellings, []string{f.Path, path.Join(f.Folder, f.Path)})
	})
	switch {
	case err != nil || len(files) == 0:
		return Subject{}, err
	case len(files) > 1:
		return Subject{}, job.Errorf(job.InvalidArgument, "%d folders have a file %s", len(files), files[0].Path).
			WithHint("Give its whole path, such as %s.", path.Join(files[0].Folder, files[0].Path))
	}
	return Subject{Name: files[0].Path, Files: files}, nil
}

// findFormer looks among the resumes that have left the store, and the decisions that outlive them.
func findFormer(ctx context.Context, st *store.Store, spellings []string) (Subject, error) {
	ref := spellings[0]
	formers, err := st.FormerResumes(ctx)
	if err != nil {
		return Subject{}, err
	}
	name := hashOf(words.Key(ref))
	found := slices.DeleteFunc(slices.Clone(formers), func(former store.FormerResume) bool {
		return former.ID != ref && (name == "" || former.Name != name) && !slices.Contains(former.Contacts, hashOf(contactKey(ref))) &&
			!share(former.Files, []string{hashOf(ref), hashOf(spellings[1])})
	})
	var subject Subject
	for _, former := range found {
		if former.Name != found[0].Name || len(former.Contacts) > 0 && len(found[0].Contacts) > 0 && !sameFormer(former, found[0]) {
			return Subject{}, job.Errorf(job.InvalidArgument, "%q names several people whose files have left", words.Clip(ref, 80)).
				WithHint("Give the e-mail address of the one to forget.")
		}
		subject.Name = ref
		subject.nameHash = former.Name
	}
	for _, former := range formers {
		if slices.ContainsFunc(found, func(match store.FormerResume) bool { return match.ID == former.ID || sameFormer(match, former) }) {
			subject.IDs = append(subject.IDs, former.ID)
		}
	}
	if contactKey(ref) != "" {
		subject.contacts = []string{ref}
	}
	reviews, err := Reviews(ctx, &st.Reader, "", -1)
	for _, v := range reviews {
		for _, choice := range v.Choices {
			named := choice.ID == ref || choice.File == ref || words.Key(choice.Name) == words.Key(ref)
			if named && len(found) == 0 || slices.Contains(subject.IDs, choice.ID) {
				subject.Name = choice.Name
				if choice.Name != stemOfFile(choice.File) || strings.Contains(choice.Name, " ") {
					subject.writtenName = choice.Name
				}
				subject.IDs = append(subject.IDs, choice.ID)
			}
		}
	}
	return subject, err
}
