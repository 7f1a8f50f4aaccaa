package language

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
	Number, Figures bool
	start, end      int32
	// forms are the book's words that the token matches: itself, "any number", its stem, its start. A 0 ends them.
	forms [4]word
}

func (t *Token) is(w word) bool {
	return t.forms[0] == w || t.forms[1] == w || t.forms[2] == w || t.forms[3] == w
}

func (t *Token) addForm(w word) {
	for i := 0; w != 0 && i < len(t.forms); i++ {
		if t.forms[i] == 0 {
			t.forms[i] = w
			return
		}
	}
}

// nextToken is words.Next for patterns, which also match signs and whole numbers: "USD45,000+" is three tokens.
func nextToken(text string, at int) words.Token {
	for at < len(text) {
		r := rune(text[at])
		size := 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[at:])
		}
		switch {
		case r == ' ':
		case isDigit(text, at):
			end := numberEnd(text, at)
			token := words.Next(text[:end], at)
			if token.End < end {
				return words.Token{Start: at, End: end, Hash: words.Chain(token.Hash, words.Next(text[:end], token.End).Hash)}
			}
			return token
		case words.InWord(r):
			return letters(text, at)
		case r == '%' || r == '+' || r == ':' || r == '&' || r == '#' || r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r):
			return words.Token{Start: at, End: at + size, Hash: uint64(r)}
		}
		at += size
	}
	return words.Token{Start: at, End: at}
}

// letters gives the word at an offset, up to its first digit.
func letters(text string, at int) words.Token {
	const longestWord = 80
	token := words.Next(text[:min(len(text), at+longestWord)], at)
	for i := at; i < token.End; i++ {
		if isDigit(text, i) {
			return words.Next(text[:i], at)
		}
	}
	return token
}

func isDigit(text string, at int) bool { return at < len(text) && '0' <= text[at] && text[at] <= '9' }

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

// token looks a token up in the book.
func (b *Book) token(text string, found words.Token) Token {
	t := Token{start: int32(found.Start), end: int32(found.End)}
	raw := text[found.Start:found.End]
	exact := b.words[found.Hash]
	t.forms[0] = exact
	switch {
	case isDigit(raw, 0):
		t.Value = figures(raw)
		t.Figures = true
	case exact != 0:
		t.Value = b.index[exact].number
	}
	t.Number = t.Figures || t.Value > 0
	if t.Number {
		t.addForm(anyNumber)
	} else if len(b.partial) > 0 && len(raw) >= shortestPartial {
		b.addPartialForms(&t, raw)
	}
	return t
}

// addPartialForms adds what the patterns "word~", "word*" and "*word" match.
func (b *Book) addPartialForms(t *Token, raw string) {
	start, plain := startOf(raw)
	mayStart := !plain || b.partialStarts[start]
	last := raw[len(raw)-1]
	if !mayStart && last < utf8.RuneSelf && !b.suffixEnds[last&31] {
		return
	}
	folded := words.Fold(raw)
	if mayStart {
		for _, code := range b.stemmed {
			t.addForm(b.partial[partial{code, stem, Stem(code, raw)}])
		}
		for _, n := range b.prefixLengths {
			if n <= len(folded) {
				t.addForm(b.partial[partial{kind: prefix, text: folded[:n]}])
			}
		}
	}
	for _, n := range b.suffixLengths {
		if n <= len(folded) {
			t.addForm(b.partial[partial{kind: suffix, text: folded[len(folded)-n:]}])
		}
	}
}
