package resume

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

const (
	// headLines is how far down a resume its name, contact line and headline are looked for.
	headLines = 10
	// proseWords is the length from which a piece is a sentence.
	proseWords = 9
)

var (
	addressPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[\pL\d._%+-]+@[\pL\d.-]+\.\pL{2,}|(?:https?://|www\.)\S+|\b[a-z\d.-]+\.(?:com|org|io|me|dev)/\S*`)
	})
	phonePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\+?\(?\d[\d ().\-‐–]{7,18}\d`) })
	// agePattern matches an age that stands alone or inside a sentence; placeholderPattern, what an anonymiser left.
	agePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\d\d (?:years|anos|años|ans|jahre|anni|jaar)$|\b\d\d[ -](?:years?[ -]old|jahre alt|jährige[r]?|anos de idade|años de edad)|\baged? \d\d\b`)
	})
	placeholderPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[[\p{Lu}\d_ ]{3,30}\]`) })
)

// takeIdentity notes the name, contacts, place and headline, and gives the lines without all that identifies a person.
func (r *Resume) takeIdentity(lines []Line) []Line {
	var kept []Line
	// An anonymiser's placeholder at the top stands for the name, so no later line is taken for it.
	nameless := len(lines) > 0 && strings.HasPrefix(lines[0].Text, "[")
	for i, line := range lines {
		head := line.Section == contact || line.Section == Top && i < headLines
		text, contacts := withoutContacts(line.Text)
		if line.Section != private && (head || len(r.Contacts) == 0) {
			r.Contacts = append(r.Contacts, contacts...)
		}
		if head {
			text = r.takeFromHead(text, text != line.Text || line.Section == contact, !nameless && line.Section == Top && i < 4 && (len(kept) == 0 || looksNamed(text)))
		} else if len(text) < 120 {
			text = withoutDetails(text)
		}
		if line.Section == private || line.Section == contact && len(line.Words) < proseWords && !hasYear(text) {
			continue
		}
		if strings.Contains(text, "[") {
			text = placeholderPattern().ReplaceAllString(text, "")
		}
		if text != line.Text {
			line = newLine(strings.Trim(strings.Join(strings.Fields(text), " "), " ,|·•"), line.Section, line.Bullet)
		}
		if line.Section == contact {
			line.Section = Top
		}
		if len(line.Words) > 0 {
			kept = append(kept, line)
		}
	}
	if r.Name == "" {
		r.Name = nameByAddress(kept, r.Contacts)
	}
	return r.withoutName(kept)
}

// withoutContacts takes out e-mail addresses, links and phone numbers.
func withoutContacts(text string) (rest string, contacts []string) {
	if strings.ContainsAny(text, "@/") || strings.Contains(text, "www.") {
		text = addressPattern().ReplaceAllStringFunc(text, func(address string) string {
			if !strings.Contains(address, "/") && strings.Contains(address, "@") {
				contacts = append(contacts, strings.ToLower(address))
			}
			return ""
		})
	}
	if len(digitsOf(text)) >= 9 {
		text = phonePattern().ReplaceAllStringFunc(text, func(number string) string {
			digits := digitsOf(number)
			if _, _, dated := spanOf(number); len(digits) < 9 || dated && len(datePattern().FindAllString(number, 2)) == 2 && number[0] != '+' {
				return number
			}
			contacts = append(contacts, digits[len(digits)-9:])
			return ""
		})
	}
	if strings.ContainsFunc(text, unicode.IsDigit) {
		text = agePattern().ReplaceAllString(text, "")
	}
	return text, contacts
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// withoutDetails drops the pieces that are labelled as personal, such as "Date of birth: ...", wherever they stand.
func withoutDetails(text string) string {
	if label, _, ok := strings.Cut(text, " | "); ok && isPersonal(label) {
		return ""
	}
	if !strings.ContainsAny(text, ":：") {
		return text
	}
	all := pieces(text)
	if kept := slices.DeleteFunc(slices.Clone(all), func(piece string) bool { label, _ := labelled(piece); return isPersonal(label) }); len(kept) < len(all) {
		return strings.Join(kept, " | ")
	}
	return text
}

func isPersonal(label string) bool { return phrases().Is("personal", words.Key(label)) }

func labelled(piece string) (label, value string) {
	label, value, ok := strings.Cut(strings.ReplaceAll(piece, "：", ":"), ":")
	if !ok {
		return "", piece
	}
	return words.Key(label), strings.TrimSpace(value)
}

// takeFromHead reads one of the top lines and gives what of it may count. Beside a contact, only a title or a sentence does.
func (r *Resume) takeFromHead(text string, besideContact, first bool) string {
	if label, value, ok := strings.Cut(text, " | "); ok && slices.ContainsFunc([]string{"name", "address", "personal"}, func(kind string) bool { return phrases().Is(kind, words.Key(label)) }) {
		text = label + ": " + value
	}
	if _, _, dated := spanOf(text); dated && len(datePattern().FindAllString(text, 2)) == 2 && !besideContact {
		return text
	}
	if halves := pieces(text); first && r.Name == "" && len(halves) == 2 && len(words.Split(text)) == 2 && !occupation.IsTitle(halves[1]) && text == strings.ToUpper(text) {
		text = strings.Join(halves, " ") // a name that is spaced out
	}
	var kept []string
	for _, piece := range pieces(text) {
		label, value := labelled(piece)
		split := words.Split(piece)
		found := phrases().Find(split)
		switch {
		case phrases().Is("name", label):
			r.Name = strings.TrimSpace(placeholderPattern().ReplaceAllString(value, ""))
		case isPersonal(label) || len(found) > 0 && found[0].From == 0 && slices.Contains(found[0].Kinds, "personal") && len(split) < proseWords && !occupation.IsTitle(piece):
		case phrases().Is("address", label):
			r.takePlace(value)
		case len(split) >= proseWords:
			kept = append(kept, piece)
		case len(split) == 0 || phrases().Has("document", split) && len(split) <= 3:
		case r.Name == "" && first && len(kept) == 0 && isName(piece):
			r.Name, _, _ = strings.Cut(piece, ",")
			if _, letters, ok := strings.Cut(piece, ","); ok {
				kept = append(kept, letters) // "RN, BSN"
			}
		case label == "" && occupation.IsTitle(piece):
			if kept = append(kept, piece); r.Headline == "" && !hasYear(text) {
				r.Headline = piece
			}
		case phrases().Has("trait", split) || r.takePlace(value) || besideContact || agePattern().MatchString(piece) || placeholderPattern().MatchString(piece):
		default:
			kept = append(kept, piece)
		}
	}
	return strings.Join(kept, " | ")
}

// takePlace reports whether a piece names a place, and notes the first that does, without its street.
func (r *Resume) takePlace(piece string) bool {
	parts := strings.Split(placeholderPattern().ReplaceAllString(piece, ""), ",")
	for i := range parts {
		parts[i] = strings.Join(slices.DeleteFunc(strings.Fields(parts[i]), func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }), " ")
	}
	street, rest, _ := strings.Cut(piece, ",")
	if digitsOf(street) != "" && slices.ContainsFunc(place.Parse(rest), func(p job.Place) bool { return p.City != "" }) {
		parts = parts[1:]
	}
	written := strings.Trim(strings.Join(parts, ", "), ", ")
	if written == "" || phrases().Has("employer", words.Split(parts[0])) || len(skill.Find(written)) > 0 || len(place.Parse(written)) == 0 {
		return false
	}
	if r.Place == "" {
		r.Place = written
	}
	return true
}

// WithoutContacts takes the e-mail addresses, links and phone numbers out of any text.
func WithoutContacts(text string) string {
	rest, _ := withoutContacts(text)
	return rest
}

// NamesTrait reports whether some words ask about age, gender, nationality or the like, which must never count.
func NamesTrait(text string) bool {
	split := words.Split(text)
	return phrases().Has("trait", split) || phrases().Has("protected", split) || isPersonal(text) || agePattern().MatchString(text)
}
