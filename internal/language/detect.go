package language

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/abadojack/whatlanggo"

	"jobsift/internal/words"
)

// candidates are the languages that the detector chooses among, beside those with a folder. Each one costs time,
// and a rare one draws texts away from its common neighbours. A language with a script of its own needs no entry.
var candidates = []Code{"ar", "et", "fa", "he", "hi", "hr", "lt", "lv", "sl"}

var detectorOptions = sync.OnceValue(func() whatlanggo.Options {
	allowed := map[whatlanggo.Lang]bool{}
	for detected := range whatlanggo.Langs {
		if code := Code(detected.Iso6391()); slices.Contains(folders(), code) || slices.Contains(candidates, code) {
			allowed[detected] = true
		}
	}
	return whatlanggo.Options{Whitelist: allowed}
})

// Detect gives the language that a plain text is written in, which may be one without a folder.
// It gives Any for a text that is too short or too mixed to tell.
func Detect(text string) Code {
	const shortest, surest = 60, 0.8
	if len(text) < shortest {
		return Any
	}
	// The detector takes a third as long as all the rest of reading a posting, so plain English is spared it.
	const plainEnglish = 0.12
	part := sample(text)
	if EnglishShare(part) >= plainEnglish {
		return English
	}
	info := whatlanggo.DetectWithOptions(part, detectorOptions())
	code := Code(info.Lang.Iso6391())
	// The detector goes by the commonest script, and a Japanese posting may hold more Chinese characters than kana.
	if code == "zh" && strings.ContainsFunc(part, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }) {
		code = "ja"
	}
	if info.Confidence < surest || !isProse(code, part) {
		return Any
	}
	return code
}

// isProse tells a text in a language from a list such as "Python, Kubernetes, licence", which the detector takes for French.
// It asks for the language's commonest words or, where those are not listed, for letters that English lacks.
func isProse(code Code, text string) bool {
	const leastShare, lettersPerAccent = 0.05, 50
	if len(commonest()[code]) > 0 {
		return share(code, text) >= leastShare
	}
	foreign := 0
	for _, r := range text {
		if r > unicode.MaxASCII && unicode.IsLetter(r) {
			foreign++
		}
	}
	return foreign*lettersPerAccent >= len(text)
}

// EnglishShare is the share of a text's words that are the commonest English ones: about 0.2 in English, near 0 in another language.
func EnglishShare(text string) float64 { return share(English, text) }

func share(code Code, text string) float64 {
	const fewest = 25
	hashes := commonest()[code]
	found, all := 0, 0
	for token := words.Next(text, 0); token.Start < token.End; token = words.Next(text, token.End) {
		all++
		if slices.Contains(hashes, token.Hash) {
			found++
		}
	}
	return float64(found) / float64(max(all, fewest))
}

var commonest = sync.OnceValue(func() map[Code][]uint64 {
	hashes := map[Code][]uint64{}
	for _, entry := range commonWords.Entries(Any) {
		if entry.Kind == "commonest" {
			hashes[entry.Language] = append(hashes[entry.Language], words.Next(entry.Phrase, 0).Hash)
		}
	}
	return hashes
})

// sample takes pieces from all over a long text, so that an opening in another language does not decide.
func sample(text string) string {
	const pieces, size = 6, 80
	if len(text) <= pieces*size {
		return text
	}
	var b strings.Builder
	step := len(text) / pieces
	for i := range pieces {
		from := i*step + (step-size)/2
		b.WriteString(strings.ToValidUTF8(text[from:from+size], ""))
		b.WriteByte(' ')
	}
	return b.String()
}
