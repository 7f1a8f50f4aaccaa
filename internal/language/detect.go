package language

import (
	"slices"
	"strings"
	"sync"

	"github.com/abadojack/whatlanggo"
)

// candidates are the languages that the detector chooses among, beside those with a folder. Each one costs time,
// and a rare one draws texts away from its common neighbours. A language with a script of its own needs no entry.
var candidates = []Code{
	"ar", "bg", "cs", "da", "et", "fa", "fi", "he", "hi", "hr", "hu", "id", "lt", "lv", "nb", "ro", "ru", "sl", "tr", "uk", "vi",
}

var detectorOptions = sync.OnceValue(func() whatlanggo.Options {
	allowed := map[whatlanggo.Lang]bool{}
	for detected := range whatlanggo.Langs {
		if code := Code(detected.Iso6391()); code.Supported() || slices.Contains(candidates, code) {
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
	info := whatlanggo.DetectWithOptions(sample(text), detectorOptions())
	if info.Confidence < surest {
		return Any
	}
	return Code(info.Lang.Iso6391())
}

// sample takes pieces from all over a long text, so that an opening in another language does not decide.
func sample(text string) string {
	const pieces, size = 6, 100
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
