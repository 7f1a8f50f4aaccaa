package screen

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jobsift/internal/store"
	"jobsift/internal/words"
)

// foldCopies makes one person of the files that samePerson joins. The files come latest first.
func foldCopies(files []store.ResumeFile, byID map[string]*facts) []*Person {
	// mostNamesakes keeps a folder in which everyone has an agency's address from comparing all with all.
	const mostNamesakes = 20
	var people []*Person
	byText := map[uint32]*Person{}
	byKey := map[string][]*Person{}
	for _, file := range files {
		f := byID[file.ResumeID]
		keys := f.contacts()
		if f.name() != "" {
			keys = append(keys, words.Key(f.name()))
		}
		person := byText[f.Fingerprint]
		if person != nil && (person.facts.name() != f.name() || person.facts.Stems != f.Stems) {
			person = nil // two texts with one hash
		}
		for _, key := range keys {
			for _, known := range byKey[key][:min(len(byKey[key]), mostNamesakes)] {
				if person == nil && samePerson(f, known.facts) {
					person = known
				}
			}
		}
		if person == nil {
			person = &Person{ID: file.ResumeID, Name: cmp.Or(f.name(), stemOfFile(file.Path)), File: file.Path, facts: f}
			people = append(people, person)
			byText[f.Fingerprint] = person
			for _, key := range keys {
				byKey[key] = append(byKey[key], person)
			}
		} else {
			person.Also = append(person.Also, file.Path)
		}
		person.Copies = append(person.Copies, file)
	}
	slices.SortFunc(people, func(a, b *Person) int { return cmp.Compare(a.File, b.File) })
	return people
}

// samePerson reports whether two resumes are one person's. A name or a contact alone proves nothing: namesakes exist,
// and agencies put their own address on every resume. So it takes both, or one of them and nearly the same words.
func samePerson(a, b *facts) bool {
	const nearlySame = 0.85
	if !namesAgree(a.name(), b.name()) {
		return false
	}
	if share(a.contacts(), b.contacts()) && a.name() != "" && b.name() != "" {
		return true
	}
	return overlap(a, b) >= nearlySame && !differentEmails(a, b)
}

func differentEmails(a, b *facts) bool {
	return len(a.Career.Identity.Emails) > 0 && len(b.Career.Identity.Emails) > 0 && !share(a.contacts(), b.contacts())
}

// namesAgree reports whether each word of the shorter name opens a word of the other, or the reverse,
// as with "Rob J. Smith" and "Robert Smith".
func namesAgree(a, b string) bool {
	within := func(short, long []string) bool {
		return !slices.ContainsFunc(short, func(part string) bool {
			return len(part) > 1 && !slices.ContainsFunc(long, func(other string) bool {
				return len(other) > 1 && (strings.HasPrefix(other, part) || strings.HasPrefix(part, other))
			})
		})
	}
	return within(words.Split(a), words.Split(b)) || within(words.Split(b), words.Split(a))
}

func share(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}

// overlap is the share of two resumes' words that both have.
func overlap(a, b *facts) float64 {
	first := slices.Compact(strings.Fields(a.Stems))
	second := slices.Compact(strings.Fields(b.Stems))
	both := 0
	for _, stem := range first {
		if _, found := slices.BinarySearch(second, stem); found {
			both++
		}
	}
	return float64(both) / float64(max(len(first)+len(second)-both, 1))
}

// hashOf hides a name, a contact or a path, and still lets it be recognised. The empty text stays empty.
func hashOf(text string) string {
	if text == "" {
		return ""
	}
	return ResumeID([]byte(text))
}

// formerOf gives what is kept of a resume once its files have left.
func formerOf(id string, f *facts, files []store.ResumeFile) store.FormerResume {
	former := store.FormerResume{ID: id, Name: hashOf(words.Key(f.name()))}
	for _, contact := range f.contacts() {
		former.Contacts = append(former.Contacts, hashOf(contact))
	}
	for _, file := range files {
		if file.ResumeID == id {
			former.Files = append(former.Files, hashOf(path.Join(file.Folder, file.Path)), hashOf(file.Path))
		}
	}
	return former
}

// linkFormerResumes tells each person of their resumes that have left: those with their name, and with a contact
// or a file of theirs.
func linkFormerResumes(people []*Person, formers []store.FormerResume) {
	byName := map[string][]store.FormerResume{}
	for _, former := range formers {
		if former.Name != "" {
			byName[former.Name] = append(byName[former.Name], former)
		}
	}
	for i := 0; i < len(people) && len(byName) > 0; i++ {
		now := formerOf(people[i].ID, people[i].facts, people[i].Copies)
		for _, former := range byName[now.Name] {
			if sameFormer(now, former) {
				people[i].formerIDs = append(people[i].formerIDs, former.ID)
			}
		}
	}
}

func sameFormer(a, b store.FormerResume) bool {
	if len(a.Contacts) > 0 && len(b.Contacts) > 0 {
		return a.Name == b.Name && share(a.Contacts, b.Contacts)
	}
	return a.Name == b.Name && share(a.Files, b.Files)
}
