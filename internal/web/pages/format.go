package pages

import (
	"fmt"
	"html/template"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/typeset"
)

// formats gives the functions of every template. Those that take any accept every kind of number, or of string.
func (vo voice) formats() template.FuncMap {
	return template.FuncMap{
		"t":           vo.Text,
		"language":    vo.Tag.String,
		"strings":     message.Strings,
		"count":       func(n any) string { return vo.Number(math.Round(numeric(n))) },
		"plural":      func(n any, noun string) string { return vo.Count(int(numeric(n)), noun) },
		"percent":     func(part, whole any) string { return percent(numeric(part), numeric(whole)) },
		"spaced":      func(name any) string { return spaced(fmt.Sprint(name)) },
		"label":       func(name any) string { return vo.Text(nameOf(fmt.Sprint(name))) },
		"blockClass":  func(kind typeset.Kind) string { return blockClasses[kind] },
		"blanks":      markBlanks,
		"gate":        func(gate match.Gate) string { return vo.Text(gateName(gate)) },
		"unshown":     anyUnshown,
		"musts":       countMusts,
		"words":       func(m message.Message) string { return sentence(vo.word(m)) },
		"add":         func(a, b int) int { return a + b },
		"half":        func(n float64) float64 { return n / 2 },
		"money":       func(n float64) string { return fmt.Sprintf("%.4f", n) },
		"pay":         vo.Pay,
		"mentions":    func(text string, word any) bool { return strings.Contains(strings.ToLower(text), fmt.Sprint(word)) },
		"capital":     capital,
		"sentence":    sentence,
		"join":        strings.Join,
		"day":         func(stamp string) string { return vo.day(stamp, "2 Jan 2006") },
		"dayAndMonth": func(stamp string) string { return vo.day(stamp, "2 Jan") },
		"moment":      vo.moment,
		"appointment": func(stamp string) string { return vo.Time(job.Unstamp(stamp).Local(), "Mon 2 Jan, 15:04") },
		"clockField":  func(stamp string) string { return job.Unstamp(stamp).Local().Format("2006-01-02T15:04") },
		"webLink":     sanitize.Link,
		"duration":    duration,
		"hint":        vo.linked,
		"problem":     vo.noticeOf,
	}
}

func numeric(n any) float64 {
	switch value := reflect.Indirect(reflect.ValueOf(n)); {
	case value.CanInt():
		return float64(value.Int())
	case value.CanFloat():
		return value.Float()
	case value.Kind() == reflect.String:
		number, _ := strconv.ParseFloat(value.String(), 64)
		return number
	}
	return 0
}

// percent is a share as an SVG length, from 0% to 100%.
func percent(part, whole float64) string {
	if whole <= 0 {
		return "0%"
	}
	return fmt.Sprintf("%.4g%%", math.Round(min(max(part/whole, 0), 1)*1000)/10)
}

// spaced writes a name such as line_of_work as words.
func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// sentence makes one of an error's message. A file's or a source's name at its start keeps its case.
func sentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, ".:_") {
		text = capital(text)
	}
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

// day writes a timestamp or a YYYY-MM-DD date as the person's own day.
func (vo voice) day(stamp, layout string) string {
	t, err := time.Parse(time.DateOnly, job.LocalDay(stamp))
	if err != nil {
		return stamp
	}
	return vo.Time(t, layout)
}

// moment writes a timestamp in the server's zone.
func (vo voice) moment(stamp string) string {
	if t := job.Unstamp(stamp); !t.IsZero() {
		return vo.Time(t.Local(), "2 Jan, 15:04")
	}
	return stamp
}

func duration(ms float64) string {
	switch {
	case ms < 1:
		return "<1 ms"
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", ms/1000)
}
