// Package locale translates the pages. Each language is one file of catalogs/, which maps English texts to its own.
package locale

import (
	"embed"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
	"golang.org/x/text/number"

	"jobsift/internal/job"
)

//go:embed catalogs/*.json
var catalogs embed.FS

// Locale is one language. It is safe for concurrent use.
type Locale struct {
	Tag language.Tag
	// texts holds every translation, and of one with plural forms the form "other".
	texts   map[string]string
	printer *message.Printer
}

// English is the language that the keys are written in.
var English = &Locale{Tag: language.English, printer: message.NewPrinter(language.English, message.Catalog(catalog.NewBuilder()))}

// All gives every language, English first. A test reads each file, so a fault in one is a panic.
var All = sync.OnceValue(func() []*Locale {
	all := []*Locale{English}
	entries, _ := catalogs.ReadDir("catalogs")
	for _, entry := range entries {
		l, err := load(entry.Name())
		if err != nil {
			panic(fmt.Sprintf("%s: %v", entry.Name(), err))
		}
		all = append(all, l)
	}
	return all
})

func load(file string) (*Locale, error) {
	body, err := catalogs.ReadFile("catalogs/" + file)
	if err != nil {
		return nil, err
	}
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(body, &entries); err != nil {
		return nil, err
	}
	l := &Locale{Tag: language.Make(strings.TrimSuffix(file, ".json")), texts: map[string]string{}}
	builder := catalog.NewBuilder()
	for key, entry := range entries {
		forms := map[string]string{}
		var text string
		if json.Unmarshal(entry, &text) == nil {
			forms["other"] = text
		} else if err := json.Unmarshal(entry, &forms); err != nil {
			return nil, fmt.Errorf("%q: %w", key, err)
		}
		l.texts[key] = forms["other"]
		if err := builder.Set(l.Tag, key, byCount(forms)); err != nil {
			return nil, fmt.Errorf("%q: %w", key, err)
		}
	}
	l.printer = message.NewPrinter(l.Tag, message.Catalog(builder))
	return l, nil
}

// byCount chooses among CLDR's plural forms by the first argument.
func byCount(forms map[string]string) catalog.Message {
	if len(forms) == 1 {
		return catalog.String(forms["other"])
	}
	var cases []any
	for _, form := range []string{"=0", "=1", "zero", "one", "two", "few", "many", "other"} {
		if text, ok := forms[form]; ok {
			cases = append(cases, form, text)
		}
	}
	return plural.Selectf(1, "%d", cases...)
}

var matcher = sync.OnceValue(func() language.Matcher {
	var tags []language.Tag
	for _, l := range All() {
		tags = append(tags, l.Tag)
	}
	return language.NewMatcher(tags)
})

// Choose gives the language that suits the first of some wishes that has one, each written as Accept-Language is.
func Choose(wishes ...string) *Locale {
	_, index := language.MatchStrings(matcher(), wishes...)
	return All()[index]
}

// Name is the language's name in itself.
func (l *Locale) Name() string { return l.Text("English") }

// Code gives the language's two letters.
func (l *Locale) Code() string {
	base, _ := l.Tag.Base()
	return base.String()
}

// Has reports whether a key is translated.
func (l *Locale) Has(key string) bool { return l.texts[key] != "" }

// Text translates one of our own texts. Users' text must never be passed.
func (l *Locale) Text(key string) string {
	if l.Has(key) {
		return l.texts[key]
	}
	return key
}

// Translatable is an argument of a message that words itself in a language, given by its two letters and its catalog.
type Translatable interface {
	In(language string, text func(key string) string) string
}

// Sprintf translates a format and those of its arguments that are ours: pay, and the values of closed lists.
func (l *Locale) Sprintf(key string, args ...any) string {
	if l == English {
		return fmt.Sprintf(key, args...)
	}
	translated := make([]any, len(args))
	for i, arg := range args {
		translated[i] = arg
		switch arg := arg.(type) {
		case Translatable:
			translated[i] = arg.In(l.Code(), l.Text)
		case *job.Pay:
			translated[i] = l.Pay(arg)
		case string:
		default:
			if reflect.ValueOf(arg).Kind() == reflect.String {
				translated[i] = l.Text(fmt.Sprint(arg))
			}
		}
	}
	if !l.Has(key) {
		return fmt.Sprintf(key, translated...)
	}
	return l.printer.Sprintf(key, translated...)
}

// Number writes a number with grouped thousands, and with cents only where it has some.
func (l *Locale) Number(value float64) string {
	if l == English {
		return job.Amount(value)
	}
	return l.printer.Sprint(number.Decimal(value, number.MaxFractionDigits(2)))
}

// Count counts a noun whose English plural is regular: "1 job", "1,200 jobs".
func (l *Locale) Count(n int, noun string) string {
	if key := "%d " + noun + "s"; l.Has(key) || n != 1 {
		return l.printer.Sprintf(key, n)
	}
	return "1 " + noun
}

// Pay writes a range of pay.
func (l *Locale) Pay(pay *job.Pay) string {
	return wordOrAmount.ReplaceAllStringFunc(pay.String(), func(part string) string {
		var amount float64
		if _, err := fmt.Sscan(strings.ReplaceAll(part, ",", ""), &amount); err == nil {
			return l.Number(amount)
		}
		return l.Text(part)
	})
}

var (
	wordOrAmount = regexp.MustCompile(`up to|[a-z]+|[\d.,]+`)
	dayOrMonth   = regexp.MustCompile(`[A-Z][a-z]+`)
)

// Time writes a time. The layout is a key too, and so are the names of days and months.
func (l *Locale) Time(t time.Time, layout string) string {
	return dayOrMonth.ReplaceAllStringFunc(t.Format(l.Text(layout)), l.Text)
}
