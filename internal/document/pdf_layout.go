package document

import (
	"jobsift/internal/language"

	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// phrase is a stretch of one line with no wide gap in it. order is its place in the drawing order.
type phrase struct {
	word
	order int
}

// layOut writes a page's words in reading order: top to bottom, and a whole column before the next.
func layOut(all []word) string {
	var upright, turned []word
	for _, w := range all {
		if w.turned {
			turned = append(turned, w)
		} else {
			upright = append(upright, w)
		}
	}
	var b strings.Builder
	writeBlock(&b, phrasesOf(upright), 0)
	for i, w := range turned {
		b.WriteString(w.text)
		if i+1 < len(turned) && math.Abs(turned[i+1].left-w.left) < w.size/2 {
			b.WriteByte(' ')
		} else {
			b.WriteByte('\n')
		}
	}
	return mendHyphens(b.String())
}

// wordEndings are how the second half of a broken word commonly starts, and no whole word does.
var wordEndings = language.NewTopic("resume-endings")

// mendHyphens joins the halves of a word at a line's end. Few resumes hyphenate, so the hyphen is taken to be the
// writer's own, as in "cross-functional", unless the second half is an ending or the page has the word whole.
func mendHyphens(text string) string {
	parts := strings.Split(strings.ReplaceAll(text, "-\u2010", "-"), softHyphen)
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimPrefix(parts[i], "\n")
		head := strings.TrimPrefix(parts[i-1], strings.TrimRightFunc(parts[i-1], unicode.IsLetter))
		tail := parts[i][:strings.IndexFunc(parts[i]+" ", notLetter)]
		isEnding := func(ending language.Entry) bool { return strings.HasPrefix(tail, ending.Phrase) }
		if !strings.Contains(text, head+tail) && !slices.ContainsFunc(wordEndings.Entries(language.Any), isEnding) {
			parts[i] = "-" + parts[i]
		}
	}
	return strings.Join(parts, "")
}

func phrasesOf(all []word) []phrase {
	var phrases []phrase
	for start, end := 0, 1; start < len(all); end++ {
		if end < len(all) {
			a := all[end-1]
			b := all[end]
			size := max(a.size, b.size)
			if math.Abs(a.baseline-b.baseline) < size/2 && max(b.left-a.right, a.left-b.right) < 1.2*size {
				continue
			}
		}
		p := phrase{all[start], len(phrases)}
		for _, w := range all[start:end] {
			p.box = p.union(w.box)
			if w.size > p.size {
				p.size = w.size
				p.baseline = w.baseline
			}
		}
		p.text = joinWords(all[start:end])
		phrases = append(phrases, p)
		start = end
	}
	return phrases
}

// joinWords puts spaces between words, and closes up a heading that is S P A C E D  O U T.
func joinWords(run []word) string {
	var gaps []float64
	singles := 0
	for i, w := range run {
		if r, size := utf8.DecodeRuneInString(w.text); size == len(w.text) && unicode.IsLetter(r) {
			singles++
		}
		if i > 0 {
			gaps = append(gaps, w.left-run[i-1].right)
		}
	}
	tracking := math.Inf(-1)
	if singles >= 4 && singles*3 >= len(run)*2 {
		tracking = slices.Sorted(slices.Values(gaps))[len(gaps)/2] + run[0].size/7
	}
	var b strings.Builder
	for i, w := range run {
		if i > 0 && gaps[i-1] > tracking {
			b.WriteByte(' ')
		}
		b.WriteString(w.text)
	}
	return b.String()
}

// rowsOf groups phrases by baseline, top row first, each from left to right.
func rowsOf(phrases []phrase) [][]phrase {
	phrases = slices.Clone(phrases)
	slices.SortStableFunc(phrases, func(a, b phrase) int { return cmp.Compare(b.baseline, a.baseline) })
	var rows [][]phrase
	for start, end := 0, 1; start < len(phrases); end++ {
		if end == len(phrases) || phrases[start].baseline-phrases[end].baseline > min(phrases[start].size, phrases[end].size)/2 {
			slices.SortStableFunc(phrases[start:end], func(a, b phrase) int { return cmp.Compare(a.left, b.left) })
			rows = append(rows, phrases[start:end])
			start = end
		}
	}
	return rows
}

func writeBlock(b *strings.Builder, phrases []phrase, depth int) {
	rows := rowsOf(phrases)
	if depth < 4 {
		if g := findGutter(rows); g.to > 0 {
			left, right := g.sides(rows)
			for _, part := range [][]phrase{slices.Concat(rows[:g.from]...), left, right, slices.Concat(rows[g.to:]...)} {
				writeBlock(b, part, depth+1)
			}
			return
		}
	}
	for _, row := range rows {
		for i, p := range row {
			switch {
			case i == 0:
			case p.left-row[i-1].right > p.size && utf8.RuneCountInString(row[i-1].text) > 1:
				b.WriteString(Apart)
			default:
				b.WriteByte(' ')
			}
			b.WriteString(p.text)
		}
		b.WriteByte('\n')
	}
}
