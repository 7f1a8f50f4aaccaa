package locale

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A template is translated before it is parsed, so it needs no marks, and no user's text can pass through a catalog.
// Its keys are its runs of words. In a key, {1} and {2} stand for the values and the inline tags among the words.

const action = `\{\{(?s:.*?)\}\}`

var (
	piece = regexp.MustCompile(`<code>(?s:.*?)</code>|<kbd>.*?</kbd>|` + action + `|<(?:` + action + `|[^>])*>`)
	// control is an action that prints nothing, or another template. It ends a run of words.
	control   = regexp.MustCompile(`^\{\{-?\s*(/\*|(if|else|end|range|with|define|template|block)\b|\$\w+ :?=)`)
	inlineTag = regexp.MustCompile(`^<(code>|kbd>|/?(a|b|strong|em|q|mark)\b)`)
	attribute = regexp.MustCompile(`\b((?:title|placeholder|aria-label|data-confirm|data-says-[a-z-]+)=")((?:` + action + `|[^"])*)"`)
	slot      = regexp.MustCompile(`\{\d+\}`)
	// apart is the space between two links that are no sentence.
	apart = regexp.MustCompile(`^\s*\n\s*$`)
)

// Template translates the source of an HTML template.
func (l *Locale) Template(source string) string {
	if l == English {
		return source
	}
	return rewrite(source, func(key string) string { return l.texts[key] })
}

// TemplateKeys gives the keys of a template.
func TemplateKeys(source string) []string {
	var keys []string
	rewrite(source, func(key string) string {
		keys = append(keys, key)
		return ""
	})
	return keys
}

// part is words, or else a tag or an action.
type part struct {
	source  string
	isWords bool
}

// rewrite replaces each run of words for which translate gives a text.
func rewrite(source string, translate func(key string) string) string {
	var out strings.Builder
	var run []part
	endRun := func() {
		out.WriteString(rewriteRun(run, translate))
		run = nil
	}
	at := 0
	for _, found := range piece.FindAllStringIndex(source, -1) {
		between := source[at:found[0]]
		markup := source[found[0]:found[1]]
		isLink := strings.HasPrefix(markup, "<a ")
		if isLink && len(run) > 0 && run[len(run)-1].source == "</a>" && (between == "" || apart.MatchString(between)) {
			endRun()
		}
		run = append(run, part{between, true})
		at = found[1]
		isTag := strings.HasPrefix(markup, "<")
		if isTag {
			markup = attribute.ReplaceAllStringFunc(markup, func(whole string) string {
				match := attribute.FindStringSubmatch(whole)
				return match[1] + rewrite(match[2], translate) + `"`
			})
		}
		if control.MatchString(markup) || isTag && !inlineTag.MatchString(markup) {
			endRun()
			out.WriteString(markup)
		} else {
			run = append(run, part{source: markup})
		}
	}
	run = append(run, part{source[at:], true})
	endRun()
	return out.String()
}

func rewriteRun(run []part, translate func(key string) string) string {
	var whole, pattern string
	var slots []string
	for _, p := range run {
		whole += p.source
		switch {
		case p.isWords:
			pattern += p.source
		case strings.HasSuffix(pattern, slotName(len(slots))):
			slots[len(slots)-1] += p.source
		default:
			slots = append(slots, p.source)
			pattern += slotName(len(slots))
		}
	}
	if !strings.ContainsFunc(pattern, unicode.IsLetter) {
		return whole
	}
	// Words that are all inside one link need no slots.
	core := strings.TrimSpace(pattern)
	if outer := strings.Join(slots, ""); len(slots) <= 2 && !strings.Contains(outer, "<code>") && !strings.Contains(outer, "<kbd>") && isOnlyTags(outer) {
		if inner := strings.TrimSuffix(strings.TrimPrefix(core, "{1}"), slotName(len(slots))); !slot.MatchString(inner) {
			core = strings.TrimSpace(inner)
		}
	}
	text := translate(html.UnescapeString(strings.Join(strings.Fields(core), " ")))
	if text == "" {
		return whole
	}
	return slot.ReplaceAllStringFunc(strings.Replace(pattern, core, html.EscapeString(text), 1), func(name string) string {
		n, _ := strconv.Atoi(name[1 : len(name)-1])
		return slots[n-1]
	})
}

func slotName(n int) string { return "{" + strconv.Itoa(n) + "}" }

func isOnlyTags(markup string) bool {
	for _, found := range piece.FindAllString(markup, -1) {
		if !strings.HasPrefix(found, "<") {
			return false
		}
	}
	return true
}
