package duplicate

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// readTitle fills in what the title tells, and gives the role.
func (f *Fingerprint) readTitle(p *job.Posting) string {
	role, where := titleWords(p)
	f.Title = hash(joined(role))
	f.TitlePlace = hash(joined(where))
	f.LongTitle = len(role) > len(f.TitleWords)
	before, after := cutAtMark(p.Title)
	if main := words.Split(before); len(main) > 0 {
		f.Noun = short(main[len(main)-1])
	}
	qualifiers := words.Split(after)
	for i, word := range role {
		if listed("level", word) {
			f.Level += hash(word)
		}
		if i < len(f.TitleWords) {
			f.TitleWords[i] = short(word)
		}
		if slices.Contains(qualifiers, word) {
			f.Specialty.add(word)
		}
	}
	for _, skill := range p.Facts.Skills {
		if skill.Declared && words.HasPhrase(role, words.Split(skill.Name)) {
			f.Specialty.add(skill.Name)
		}
	}
	if len(p.Facts.Occupations) > 0 {
		f.Occupation = short(p.Facts.Occupations[0].Name)
	}
	return joined(role)
}

// titleMarks separate the parts of a title.
const titleMarks = "|()[],–—:@"

func cutAtMark(title string) (before, after string) {
	title = strings.ReplaceAll(title, " - ", "|")
	if at := strings.IndexAny(title, titleMarks); at >= 0 {
		return title[:at], title[at:]
	}
	return title, ""
}

func (f *Fingerprint) sharedWords(other *Fingerprint) (count int) {
	for _, word := range f.TitleWords {
		if word != 0 && slices.Contains(other.TitleWords[:], word) {
			count++
		}
	}
	return count
}

// titleWithin reports whether the other title only adds words to this one, and none that changes the level.
func (f *Fingerprint) titleWithin(other *Fingerprint) bool {
	return f.Level == other.Level && f.sharedWords(other) == f.sharedWords(f)
}

// rewords reports whether two titles can name one job: "Software Developer" and "Software Engineer", but not
// "Engineer, Billing" and "Engineer, Maps", nor "Cardiac Nurse" and "Oncology Nurse".
func (f *Fingerprint) rewords(other *Fingerprint) bool {
	if f.titleWithin(other) || other.titleWithin(f) {
		return true
	}
	oneOccupation := f.Occupation != 0 && f.Occupation == other.Occupation
	sameNoun := f.Noun == other.Noun && f.sharedWords(f) == other.sharedWords(other)
	return oneOccupation && f.Level == other.Level && !f.Specialty.conflicts(other.Specialty) && !sameNoun
}

// titleWords gives the words of a title that tell its role, and apart from them those that repeat the job's place.
func titleWords(p *job.Posting) (role, where []string) {
	parts := strings.FieldsFunc(strings.ReplaceAll(p.Title, " - ", "|"), func(r rune) bool { return strings.ContainsRune(titleMarks, r) })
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
	var spelt []string
	for _, word := range slices.DeleteFunc(role, idle) {
		spelt = append(spelt, strings.Fields(cmp.Or(vocabulary()["spelling"][word], word))...)
	}
	if len(spelt) == 0 {
		return []string{words.Fold(p.Title)}, nil
	}
	return spelt, slices.DeleteFunc(where, func(word string) bool { return len(word) == 1 || idle(word) })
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
			if end > 1 && listed("in", title[end-1]) {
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
	return employer + "|" + joined(role) + "|" + string(p.Facts.Seniority)
}
