package screen

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/resume"
	"jobsift/internal/words"
)

// Alias stands for a person wherever their name must not go. It lasts as long as their resume does.
func Alias(id string) string { return "Candidate " + id[:min(len(id), 8)] }

// HideNames replaces the names of people and of files in all that the pool and its rankings give out.
// A name still finds its person.
func (p *Pool) HideNames() {
	p.hidden = true
	for _, person := range p.People {
		person.Name = Alias(person.ID)
		person.File = hiddenFile(person.Copies[0].ResumeID, person.Copies[0].Path)
		for i, f := range person.Copies[1:] {
			person.Also[i] = hiddenFile(f.ResumeID, f.Path)
		}
	}
	for i, unread := range p.Unread {
		p.Unread[i].File = hiddenFile(fmt.Sprint("unread-", i+1), unread.File)
		p.Unread[i].Cause = strings.NewReplacer(unread.File, p.Unread[i].File, path.Base(unread.File), p.Unread[i].File).Replace(unread.Cause)
	}
}

func hiddenFile(id, name string) string {
	const longestEnding = len(".docx")
	if ending := path.Ext(name); len(ending) <= longestEnding {
		return id + ending
	}
	return id
}

// shown gives a recruiter's text as the pool may give it out.
func (p *Pool) shown(text string) string {
	if !p.hidden || text == "" {
		return text
	}
	return withoutNames(text, p.People, func(i int) string { return p.People[i].Name })
}

// ShownChoice gives a stored decision as the pool may give it out.
func (p *Pool) ShownChoice(choice Choice) Choice {
	if p.hidden {
		choice.Name = Alias(choice.ID)
		choice.File = hiddenFile(choice.ID, choice.File)
		choice.Note = p.shown(choice.Note)
	}
	return choice
}

// withoutNames replaces every file name, whole name and part of a name of some people, and takes out contacts.
// It errs toward replacing: only an everyday word in lower case, such as "will", stays.
func withoutNames(text string, people []*Person, replacement func(person int) string) string {
	names := make([]string, len(people))
	for i, person := range people {
		names[i] = person.realName()
		for _, f := range person.Copies {
			if strings.Contains(f.Path, ".") {
				text = strings.ReplaceAll(text, f.Path, names[i])
			}
		}
	}
	return replaceNames(resume.WithoutContacts(text), names, replacement, func(word string) bool {
		return startsUpper(word) || !isEverydayWord(word)
	})
}

// replaceNames replaces each run of words that are parts of one name: always if it has two, else if alone says so.
// Of names that share a part, the longest run wins, then a whole name, then the first.
func replaceNames(text string, names []string, replacement func(name int) string, alone func(word string) bool) string {
	parts := make([][]string, len(names))
	for i, name := range names {
		parts[i] = foldedTokens(name)
	}
	tokens := words.Tokens(nil, text)
	folded := foldedTokens(text)
	var b strings.Builder
	written := 0
	for at := 0; at < len(tokens); at++ {
		best, length := longestRun(folded[at:], parts)
		word := text[tokens[at].Start:tokens[at].End]
		if length == 0 || length == 1 && (utf8.RuneCountInString(word) < 2 || !alone(word)) {
			continue
		}
		end := tokens[at+length-1].End
		b.WriteString(text[written:tokens[at].Start])
		b.WriteString(cmp.Or(replacement(best), text[tokens[at].Start:end]))
		written = end
		at += length - 1
	}
	return b.String() + text[written:]
}

// longestRun gives the name that has most of the leading words, and how many.
func longestRun(text []string, names [][]string) (best, length int) {
	for i, parts := range names {
		n := 0
		for n < len(text) && n < len(parts) && slices.Contains(parts, text[n]) {
			n++
		}
		if n > length || n == length && n == len(parts) && n > 1 && len(names[best]) > n {
			best = i
			length = n
		}
	}
	return best, length
}

func foldedTokens(text string) []string {
	var folded []string
	for _, token := range words.Tokens(nil, text) {
		folded = append(folded, words.Fold(text[token.Start:token.End]))
	}
	return folded
}

func startsUpper(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}
