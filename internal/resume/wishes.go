package resume

import (
	"strings"

	"jobsift/internal/language"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/words"
)

const (
	// longestTitle is the most words of a wanted title.
	longestTitle = 7
	// longestWish is how many words of a sentence are read for a wish.
	longestWish = 60
	// sureField is the certainty from which some words name a line of work.
	sureField = 0.7
)

// isWish reports whether a sentence of a summary says what the person wants, and not what they have done.
func (r *reader) isWish(sentence string) bool {
	const opening = 4
	s := r.book.Read(sentence)
	titles, fields := r.titlesSought(sentence)
	return s.Within("seeks", 0, opening) || s.Has("seeks") && len(titles)+len(fields) > 0 || s.Within("becomes", 0, 1)
}

// wishedTitles gives the titles that an objective asks for. A mere field, as in "a career in sales", counts only for a
// person who is starting out or says that they are changing: the titles that others have held say more.
func (r *reader) wishedTitles(objective string, startingOut bool) []string {
	var titles []string
	for text := range strings.Lines(objective) {
		for _, sentence := range sentences(text) {
			if len(titles) >= maxTitles {
				return titles
			}
			found, fields := r.titlesSought(sentence)
			switch {
			case len(found) > 0:
			case len(fields) == 1 && wordCount(fields[0]) == 1 && startingOut && len(r.openingTitles(sentence)) > 0:
				found = r.openingTitles(sentence) // "Web developer seeking an engineering role"
			case len(fields) > 0 && (startingOut || r.book.Has("change", sentence) || wordCount(sentence) < proseWords):
				found = fields
			case !r.book.Has("seeks", sentence):
				found = r.titlesListed(sentence)
			}
			titles = appendNew(titles, found...)
		}
	}
	return titles
}

// openingTitles gives what a person calls themself at the start of a text.
func (r *reader) openingTitles(text string) []string {
	s := r.book.Read(r.before("seeks", firstWords(text, longestWish)))
	return r.titlesFrom(&s, 0, false)
}

// titlesListed reads an objective that is no sentence: "Analista de Customer Success", "Cook or kitchen porter".
func (r *reader) titlesListed(text string) []string {
	_, text = cutLabel(text)
	if wordCount(text) > proseWords {
		return nil
	}
	var titles []string
	for _, piece := range pieces(strings.NewReplacer(",", "|", "(", "|", ")", "|").Replace(text)) {
		s := r.book.Read(piece)
		from := 0
		for hit := range s.All("or") {
			titles = appendFilled(titles, r.asTitle(s.Text(from, hit.From), true))
			from = hit.To
		}
		titles = appendFilled(titles, r.asTitle(s.Text(from, len(s.Tokens)), true))
	}
	return titles
}

// titlesSought reads the titles that a sentence ties to a wish: "as a cook", "a Data Analyst position", "aspiring
// analyst"; and the fields: "a career in sales". The "engineers" of "join a team of engineers" are neither.
func (r *reader) titlesSought(sentence string) (titles, fields []string) {
	s := r.book.Read(firstWords(sentence, longestWish))
	start := 0
	if seeks, ok := s.First("seeks", 0, len(s.Tokens)); ok {
		start = seeks.From
	}
	for _, hit := range s.Hits {
		switch {
		case hit.From < start && hit.Kind != "becomes":
		case hit.Kind == "as" && (s.Has("seeks") || s.Has("position") || hit.From == 0), hit.Kind == "becomes", hit.Kind == "seeks":
			titles = appendNew(titles, r.titlesFrom(&s, hit.To, false)...)
		case hit.Kind == "position":
			before := r.wordsBefore(&s, hit.From)
			titles = appendNew(titles, r.asTitle(before, false))
			fields = appendNew(fields, r.asTitle(before, true))
		case hit.Kind == "field":
			fields = appendNew(fields, r.titlesFrom(&s, hit.To, true)...)
		}
	}
	return titles, fields
}

// titlesFrom reads the title that starts at a word, and the next one if "or" follows.
func (r *reader) titlesFrom(s *language.Sentence, from int, isField bool) []string {
	for hit, ok := s.First("vague", from, from+1); ok; hit, ok = s.First("vague", from, from+1) {
		from = hit.To
	}
	to := from
	for to < len(s.Tokens) && !r.endsTitle(s, to) && (to == from || !strings.ContainsAny(s.Gap(to), ",;.(|")) {
		to++
	}
	// "Técnico en Farmacia" goes on past the word that ends most titles.
	linked := s.Within("ends", to, to+1) && !s.Within("or", to, to+1) && !s.Within("and", to, to+1)
	if linked && to == from+1 && certainty(s.Text(to+1, to+2)) >= sureField {
		to += 2
	}
	title := r.asTitle(s.Text(from, to), isField)
	if title == "" {
		return nil
	}
	if s.Within("or", to, to+1) {
		return append([]string{title}, r.titlesFrom(s, to+1, isField)...)
	}
	return []string{title}
}

// wordsBefore gives the words that qualify a "position".
func (r *reader) wordsBefore(s *language.Sentence, to int) string {
	from := to
	for from > 0 && !r.endsTitle(s, from-1) && (from == to || !strings.ContainsAny(s.Gap(from), ",;.(|")) {
		if _, ok := s.Last("vague", from-1, from); ok {
			break
		}
		if _, ok := s.Last("seeks", from-1, from); ok {
			break
		}
		from--
	}
	return s.Text(from, to)
}

func (r *reader) endsTitle(s *language.Sentence, at int) bool {
	return s.Within("ends", at, at+1) || s.Within("position", at, at+1) || s.Within("as", at, at+1)
}

// asTitle gives a text if it is a job title or, with isField, a known line of work such as "customer success".
func (r *reader) asTitle(text string, isField bool) string {
	text = strings.TrimRight(trim(text), ".")
	if text == "" || wordCount(text) > longestTitle || r.book.Has("empty", text) || len(words.Key(text)) < 2 {
		return ""
	}
	isTitle := occupation.IsTitle(text) && certainty(text) > 0.3 || r.isSureTitle(text) && !startsLower(text) && wordCount(text) > 1
	if isTitle || isField && certainty(text) >= sureField {
		return text
	}
	return ""
}
