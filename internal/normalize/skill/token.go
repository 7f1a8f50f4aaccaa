package skill

import (
	"strings"

	"jobsift/internal/words"
)

// The signs that tell C from C++ and C# are tokens, with these hashes. An ampersand is the word "and".
const (
	hashPlus uint64 = iota + 1
	hashSharp
	hashDot
)

var hashAnd = words.Tokens(nil, "and")[0].Hash

// tokenize is words.Tokens with the signs that belong to a skill's name.
func tokenize(dst []words.Token, text string) []words.Token {
	from := 0
	for i := 0; i < len(text); i++ {
		if text[i] > '.' || text[i] == ' ' {
			continue
		}
		var hash uint64
		switch text[i] {
		case '+':
			hash = hashPlus
		case '#':
			hash = hashSharp
		case '&':
			hash = hashAnd
		case '.':
			if len(text) >= i+4 && strings.EqualFold(text[i+1:i+4], "net") {
				hash = hashDot
			}
		}
		if hash != 0 {
			dst = append(shifted(dst, text[from:i], from), words.Token{Start: i, End: i + 1, Hash: hash})
			from = i + 1
		}
	}
	return shifted(dst, text[from:], from)
}

func shifted(dst []words.Token, text string, by int) []words.Token {
	first := len(dst)
	dst = words.Tokens(dst, text)
	for i := first; by > 0 && i < len(dst); i++ {
		dst[i].Start += by
		dst[i].End += by
	}
	return dst
}
