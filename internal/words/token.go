package words

import (
	"sync"
	"unicode"
	"unicode/utf8"
)

// Token is a run of letters and digits, or one Chinese or Japanese character. Start and End are byte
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
	for r := rune(0xc0); int(r) < len(fold); r++ {
		if unicode.IsLetter(r) {
			fold[r] = Fold(string(r))
		}
	}
	return &fold
})

// Tokens appends the tokens of text to dst.
func Tokens(dst []Token, text string) []Token {
	for i := 0; i < len(text); {
		start, hash, width := i, uint64(hashSeed), 1
		for i < len(text) {
			if c := asciiFold[text[i]]; c != 0 {
				hash = (hash ^ uint64(c)) * hashPrime
				i++
				continue
			}
			if width = 1; text[i] < utf8.RuneSelf {
				break
			}
			var r rune
			r, width = utf8.DecodeRuneInString(text[i:])
			if r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
				if i == start {
					hash, i = mix(hash, r), i+width
				}
				width = 0
				break
			}
			if r < 0xc0 || !unicode.IsLetter(r) && !unicode.IsMark(r) && !unicode.IsDigit(r) {
				break
			}
			hash, i = mix(hash, r), i+width
		}
		if i > start {
			dst = append(dst, Token{start, i, hash})
		}
		i += width
	}
	return dst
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
