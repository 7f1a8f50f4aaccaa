package words

import (
	"sync"
	"unicode"
	"unicode/utf8"
)

// Token is a run of letters and digits, or one Chinese, Japanese or Korean character. Start and End are byte
// offsets. Hash stands for the folded word, so that a long text is looked up without allocating.
type Token struct {
	Start, End int
	Hash       uint64
}

// The constants of FNV-1a.
const (
	hashSeed  = 14695981039346656037
	hashPrime = 1099511628211
)

// Chain gives the hash of a phrase from that of its start and that of its next word. A phrase starts from 0.
func Chain(phrase, word uint64) uint64 { return (phrase<<5|phrase>>59)*hashPrime ^ word }

// asciiFold is the folded form of each ASCII letter and digit, and 0 for any other byte.
var asciiFold = func() (fold [256]byte) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyz") {
		fold[c], fold[c-'a'+'A'] = c, c
	}
	for c := byte('0'); c <= '9'; c++ {
		fold[c] = c
	}
	return fold
}()

var latinFold = sync.OnceValue(func() *[0x250]string {
	var fold [0x250]string
	for r := rune(0xaa); int(r) < len(fold); r++ {
		if unicode.IsLetter(r) {
			fold[r] = Fold(string(r))
		}
	}
	return &fold
})

// Tokens appends the tokens of text to dst.
func Tokens(dst []Token, text string) []Token {
	for token := Next(text, 0); token.Start < token.End; token = Next(text, token.End) {
		dst = append(dst, token)
	}
	return dst
}

// Next gives the first token at or after a byte offset, or an empty one at the end of the text.
// It is the one place that says where a word starts and ends.
func Next(text string, at int) Token {
	start := at
	hash := uint64(hashSeed)
	for at < len(text) {
		if c := asciiFold[text[at]]; c != 0 {
			hash = (hash ^ uint64(c)) * hashPrime
			at++
			continue
		}
		r := rune(text[at])
		width := 1
		if r >= utf8.RuneSelf {
			r, width = utf8.DecodeRuneInString(text[at:])
		}
		switch {
		case InWord(r) && !IsSyllable(r):
			hash = mix(hash, r)
			at += width
		case at > start:
			return Token{start, at, hash}
		case IsSyllable(r):
			return Token{start, at + width, mix(hash, r)}
		default:
			at += width
			start = at
		}
	}
	return Token{start, at, hash}
}

// InWord reports whether a character can be part of a token.
func InWord(r rune) bool {
	if r < utf8.RuneSelf {
		return asciiFold[byte(r)] != 0
	}
	return unicode.IsLetter(r) || unicode.IsMark(r) || unicode.IsDigit(r)
}

// IsSyllable reports whether a character is a token by itself, because its script does not set words apart by spaces alone.
func IsSyllable(r rune) bool {
	return r >= 0x3040 && (r == 'ー' || r >= 0xac00 && r <= 0xd7a3 || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func mix(hash uint64, r rune) uint64 {
	switch {
	case r < 0x250:
		for _, c := range []byte(latinFold()[r]) {
			hash = (hash ^ uint64(c)) * hashPrime
		}
		return hash
	case r >= 0x300 && r < 0x370:
		return hash
	}
	return (hash ^ uint64(unicode.ToLower(r))) * hashPrime
}
