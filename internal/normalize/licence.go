package normalize

import (
	"slices"
	"strings"
	"sync"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

// Licences gives the usual abbreviations of the licences and certifications that a text names.
// A profile's entry of a word or two may be in lower case; in longer text, an abbreviation counts only in capitals.
func Licences(text string) []string {
	const entry = 3
	if len(strings.Fields(text)) <= entry {
		text = strings.ToUpper(text)
	}
	return scanFor(licenceNames, language.Any, text).names("licence")
}

// LicencesOfTitle gives the licences that go with a title: those that it names, and that of its profession.
func LicencesOfTitle(title string) []string {
	return append(Licences(title), scanFor(licenceNames, language.Any, title).names("profession")...)
}

// Covers reports whether someone who holds one licence needs no other for a job that asks for needed.
// Both are named as Licences names them.
func Covers(held, needed string) bool {
	return held == needed || slices.Contains(covered()[held], needed)
}

// Everyday reports whether a licence is one that people seldom list, or that is earned in days or after hiring.
// Its absence from a profile proves nothing.
func Everyday(licence string) bool { return slices.Contains(everyday(), licence) }

// Voluntary reports whether a name is of a certificate that no law demands, such as PMP.
func Voluntary(licence string) bool { return slices.Contains(voluntary(), licence) }

var voluntary = sync.OnceValue(func() []string { return slices.Concat(table("voluntary.tsv")...) })

var everyday = sync.OnceValue(func() []string { return slices.Concat(table("everyday.tsv")...) })

var covered = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, row := range table("covers.tsv") {
		all[row[0]] = strings.Split(row[1], "|")
	}
	return all
})

func (r *reading) readLicences() {
	claims := r.title.requirements("licence", job.Declared, func(s *sentence, run series) bool {
		return !s.Has("not-held") && s.Gap(run.from) != "/"
	})
	r.Facts.Licences = r.require("licences", append(claims, r.body.licences()...))
}

func (t text) licences() []claim {
	const reach = 7
	return t.requirements("licence", job.FromText, func(s *sentence, run series) bool {
		unasked := s.section == document.Benefits || (s.section == document.Company || s.section == document.Duties) && !s.Has("must")
		if unasked || s.Within("not-held", 0, run.to+reach) {
			return false
		}
		// A choice with something that the book does not know requires nothing that can be checked.
		if s.isList(run) || s.Within("alternative", run.to, run.to+3) || s.Within("or", run.from-1, run.from) {
			return false
		}
		listed := s.section == document.Required && run.from == 0
		return listed || s.Within("holds", run.from-reach, run.to+reach) || s.Within("must", run.from-reach, run.to+reach)
	})
}
