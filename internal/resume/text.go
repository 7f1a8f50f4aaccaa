package resume

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/words"
)

var (
	// separators set the parts of a line apart. Commas are left to the caller.
	separators  = regexp.MustCompile(`[|•·●◦▪→;\t—]| [-–/*] `)
	sentenceEnd = regexp.MustCompile(`[\p{Ll}\d)]{2}[.!?] +\p{Lu}`)
)

// pieces cuts a line at its separators.
func pieces(text string) []string {
	var found []string
	for _, piece := range separators.Split(text, -1) {
		piece = trim(piece)
		if hasWord(piece) {
			found = append(found, piece)
		}
	}
	return found
}

// trim takes off icons, and the punctuation that is left when a part of a line is cut out.
func trim(text string) string {
	text = strings.TrimFunc(strings.Join(strings.Fields(text), " "), func(c rune) bool {
		return strings.ContainsRune(" ,:–-|/·•*[]", c) || unicode.In(c, unicode.So, unicode.Co, unicode.Variation_Selector)
	})
	if strings.Count(text, "(") != strings.Count(text, ")") {
		text = strings.Trim(text, "() ,")
	}
	return text
}

func sentences(text string) []string {
	var found []string
	start := 0
	for _, match := range sentenceEnd.FindAllStringIndex(text, -1) {
		end := match[0] + strings.IndexByte(text[match[0]:], ' ')
		found = append(found, strings.TrimSpace(text[start:end]))
		start = end
	}
	return appendFilled(found, strings.TrimSpace(text[start:]))
}

// cutLabel parts "Employer: Acme" at its colon. A text without one has no label.
func cutLabel(text string) (label, value string) {
	label, value, ok := strings.Cut(strings.Replace(text, "：", ":", 1), ":")
	if !ok {
		return "", text
	}
	return strings.TrimSpace(label), strings.TrimLeft(value, " |")
}

func joinFilled(separator string, parts ...string) string {
	return strings.Join(appendFilled(nil, parts...), separator)
}

func joinText(parts ...string) string { return joinFilled(" ", parts...) }

func appendFilled(list []string, texts ...string) []string {
	for _, text := range texts {
		if text != "" {
			list = append(list, text)
		}
	}
	return list
}

// appendNew appends the texts that a list does not hold yet, whatever their case and punctuation.
func appendNew(list []string, texts ...string) []string {
	for _, text := range texts {
		if text != "" && !holds(list, text) {
			list = append(list, text)
		}
	}
	return list
}

func holds(list []string, text string) bool {
	key := words.Key(text)
	return slices.ContainsFunc(list, func(has string) bool { return words.Key(has) == key })
}

func wordCount(text string) int { return len(strings.Fields(text)) }

func hasWord(text string) bool { return strings.ContainsFunc(text, words.InWord) }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

func inCapitals(text string) bool {
	return strings.ContainsFunc(text, unicode.IsUpper) && !strings.ContainsFunc(text, unicode.IsLower)
}

// lowerWords counts the words in lower case that a title or a name would write with a capital.
func (r *reader) lowerWords(text string) int {
	count := 0
	for word := range strings.FieldsSeq(text) {
		if startsLower(word) && word == strings.ToLower(word) && !r.book.Is("small", word) {
			count++
		}
	}
	return count
}

// field gives the name of the field that a label stands for: "employer" for "Empresa"; "" if none.
func (r *reader) field(label string) string {
	const longest = 50
	if label == "" || len(label) > longest {
		return ""
	}
	name, _ := r.book.Value("label", label)
	return name
}

// without cuts every phrase of a kind out of a text.
func (r *reader) without(kind, text string) string {
	s := r.book.Read(text)
	var kept strings.Builder
	from := 0
	for hit := range s.All(kind) {
		start, end := s.Span(hit.From, hit.To)
		kept.WriteString(text[from:max(from, start)])
		from = max(from, end)
	}
	return trim(strings.ReplaceAll(kept.String()+text[from:], "()", ""))
}

// before gives a text up to the first phrase of a kind that does not open it.
func (r *reader) before(kind, text string) string {
	s := r.book.Read(text)
	if hit, ok := s.First(kind, 1, len(s.Tokens)); ok {
		return s.Text(0, hit.From)
	}
	return text
}
