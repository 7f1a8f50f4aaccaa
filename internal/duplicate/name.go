package duplicate

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

//go:embed words.txt
var wordsFile string

// lists holds each list of words.txt, as a word and what stands for it.
var lists = sync.OnceValue(func() map[string]map[string]string {
	all := map[string]map[string]string{}
	for line := range strings.Lines(wordsFile) {
		if name, list, ok := strings.Cut(line, ": "); ok && line[0] != '#' {
			all[name] = map[string]string{}
			for entry := range strings.FieldsSeq(list) {
				word, usual, _ := strings.Cut(entry, "=")
				all[name][word] = usual
			}
		}
	}
	return all
})

func listed(list, word string) bool {
	_, ok := lists()[list][word]
	return ok
}

// employerWords gives an employer's name without its legal form; nothing if it names no one.
func employerWords(company string) []string {
	name := words.Split(company)
	if !slices.ContainsFunc(name, func(word string) bool { return !listed("unnamed", word) }) && len(company) > 1 {
		return nil
	}
	if len(name) > 1 && name[0] == "the" {
		name = name[1:]
	}
	// A single letter is part of a legal form only beside another, as in "S.A."; in "Plan B" it is the name.
	end := len(name)
	for end > 1 && listed("legal", name[end-1]) &&
		(len(name[end-1]) > 1 || end > 2 && len(name[end-2]) == 1 || end < len(name) && len(name[end]) == 1) {
		end--
	}
	return slices.DeleteFunc(name[:end], func(word string) bool { return word == "and" })
}

// titleWords gives the words of a title that tell its role, and apart from them those that repeat the job's place.
func titleWords(p *job.Posting) (role, where []string) {
	parts := strings.FieldsFunc(strings.ReplaceAll(p.Title, " - ", "|"), func(r rune) bool { return strings.ContainsRune("|()[],–—:@", r) })
	own := words.Split(p.Location)
	for _, at := range p.Facts.Places {
		own = append(own, words.Split(at.String()+" "+place.CountryName(at.Country))...)
	}
	for _, part := range parts {
		found := words.Split(part)
		switch {
		case len(parts) > 1 && len(role) > 0 && slices.Equal(found, words.Split(p.Company)):
		case len(parts) > 1 && isAside(found, own) || len(role) > 0 && len(found) == 1 && namesOwnCity(part, p.Facts.Places):
			where = append(where, found...)
		default:
			role = append(role, withoutEnding(found, p.Facts.Places)...)
		}
	}
	idle := func(word string) bool { return listed("idle", word) }
	if role = slices.DeleteFunc(role, idle); len(role) == 0 {
		return []string{words.Fold(p.Title)}, nil
	}
	for i, word := range role {
		if usual := lists()["spelling"][word]; usual != "" {
			role[i] = usual
		}
	}
	return role, slices.DeleteFunc(where, func(word string) bool { return len(word) == 1 || idle(word) })
}

// isAside reports whether a part of a title only says where or for whom. A lone letter, as in "Driver, D", is a class.
func isAside(part, own []string) bool {
	return (len(part) != 1 || len(part[0]) > 1) &&
		!slices.ContainsFunc(part, func(word string) bool { return !listed("aside", word) && !slices.Contains(own, word) })
}

func namesOwnCity(text string, own []job.Place) bool {
	return slices.ContainsFunc(place.Parse(text), func(named job.Place) bool {
		return named.City != "" && slices.ContainsFunc(own, func(at job.Place) bool { return at.City == named.City })
	})
}

// withoutEnding drops what ends a title without brackets: "m/w/d", "H/F", or the job's own city.
func withoutEnding(title []string, own []job.Place) []string {
	end := len(title)
	for end > 1 && len(title[end-1]) == 1 && listed("aside", title[end-1]) {
		end--
	}
	if len(title)-end > 1 {
		title = title[:end]
	}
	for _, at := range own {
		city := words.Split(at.City)
		if end := len(title) - len(city); len(city) > 0 && end > 0 && slices.Equal(title[end:], city) {
			if end > 1 && title[end-1] == "in" {
				end--
			}
			return title[:end]
		}
	}
	return title
}

// RoleKey is equal for one employer's copies of a role in different places. It is "" when the employer is unknown.
func RoleKey(p *job.Posting) string {
	employer := Employer(p.Company)
	if employer == "" {
		return ""
	}
	role, _ := titleWords(p)
	return employer + "|" + strings.Join(role, "") + "|" + string(p.Facts.Seniority)
}

// Employer is equal for spellings of one employer's name that differ in case, spacing or legal form. It is "" for none.
func Employer(company string) string { return strings.Join(employerWords(company), "") }

// rating is what Glassdoor and Indeed put after an employer's name: "Northwind 4.1", "Northwind 3,9 ★".
var rating = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\s+[(★]?\s*[1-5][.,]\d\s*[★☆⭐*]?\)?|[1-5][.,]\d\s*★)$`)
})

// WithoutRating gives an employer's name without a review site's rating. "Studio 2.0" and "Industry 4.0" may lose theirs.
func WithoutRating(company string) string {
	if !strings.ContainsAny(company, "12345") {
		return company
	}
	return cmp.Or(strings.TrimRight(rating().ReplaceAllString(company, ""), " ·-|"), company)
}
