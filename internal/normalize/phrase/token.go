package phrase

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/words"
)

// Token is a word, a number, or one of the signs % + : & # and those of money. Other punctuation lies between tokens.
type Token struct {
	// Value is a number's; Number marks one, and Figures one that is not spelt out.
	Value           float64
	start, end      int32
	word            word
	Number, Figures bool
}

// nextToken finds the first token at or after at. It gives an empty one at the end of the text.
func nextToken(text string, at int) (start, end int) {
	for at < len(text) {
		r, size := rune(text[at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[at:])
		}
		switch {
		case r == ' ':
		case isLetter(r):
			return at, wordEnd(text, at+size)
		case isDigit(text, at):
			return at, numberEnd(text, at)
		case r == '%' || r == '+' || r == ':' || r == '&' || r == '#' || r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r):
			return at, at + size
		}
		at += size
	}
	return at, at
}

func isLetter(r rune) bool {
	return 'a' <= r|0x20 && r|0x20 <= 'z' || r >= utf8.RuneSelf && unicode.IsLetter(r)
}

func isDigit(text string, at int) bool { return at < len(text) && '0' <= text[at] && text[at] <= '9' }

func wordEnd(text string, at int) int {
	for at < len(text) {
		if c := text[at]; c < utf8.RuneSelf {
			if c|0x20 < 'a' || c|0x20 > 'z' {
				break
			}
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !unicode.IsLetter(r) && !unicode.Is(unicode.Mn, r) {
			break
		}
		at += size
	}
	return at
}

// numberEnd takes in the marks that group thousands or part decimals: 1,234.50, 1.234,50, 1'234 and 45 000.
func numberEnd(text string, start int) int {
	for at, run := start, 0; ; run = 0 {
		for ; isDigit(text, at); at++ {
			run++
		}
		mark, size := utf8.DecodeRuneInString(text[at:])
		next := at + size
		group := run <= 3 && isDigit(text, next) && isDigit(text, next+1) && isDigit(text, next+2) && !isDigit(text, next+3)
		switch {
		case (mark == '.' || mark == ',') && isDigit(text, next):
		case mark == ',' && run <= 3 && strings.HasPrefix(text[next:], " 000") && !isDigit(text, next+4):
			next++
		case group && (mark == '\'' || mark == '’'):
		case group && unicode.IsSpace(mark) && mark != '\n' && !strings.ContainsAny(text[start:at], ".,"):
		default:
			return at
		}
		at = next
	}
}

// figures reads a number. Its last mark parts decimals, unless three digits follow it and no other kind of mark precedes it.
func figures(text string) float64 {
	text = strings.ReplaceAll(text, ", ", ",")
	point := strings.LastIndexAny(text, ".,")
	if point >= 0 && len(text)-point == 4 && text[0] != '0' && !strings.ContainsAny(text, string('.'+','-text[point])) {
		point = -1
	}
	plain := make([]byte, 0, 24)
	for i := range len(text) {
		if isDigit(text, i) {
			plain = append(plain, text[i])
		} else if i == point {
			plain = append(plain, '.')
		}
	}
	// A number too long for a float64 is no amount; 0 says so.
	if value, err := strconv.ParseFloat(string(plain), 64); err == nil {
		return value
	}
	return 0
}

func (b *Book) token(text string, start, end int) Token {
	t, raw := Token{start: int32(start), end: int32(end)}, text[start:end]
	var lower [32]byte
	ascii := len(raw) <= len(lower)
	for i := 0; ascii && i < len(raw); i++ {
		c := raw[i]
		if 'A' <= c && c <= 'Z' {
			c |= 0x20
		}
		lower[i], ascii = c, c < utf8.RuneSelf
	}
	if ascii {
		t.word = b.words[string(lower[:len(raw)])]
	} else {
		t.word = b.words[words.Fold(raw)]
	}
	if isDigit(raw, 0) {
		t.Value, t.Number, t.Figures = figures(raw), true, true
	} else if value := b.entries[t.word].number; value > 0 {
		t.Value, t.Number = value, true
	}
	return t
}
