package source

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

// pay gives numbers as declared pay, and anything else as words for the normaliser to read.
func (r *row) pay() (*job.Pay, string) {
	low := figure(r.first(salaryMinField))
	high := figure(r.first(salaryMaxField))
	single := r.text(salaryField, " - ")
	from := cmp.Or(r.from[salaryMinField], r.from[salaryMaxField])
	_, bare := spreadsheet.Amount(single)
	if low == "" && high == "" {
		if single == "" {
			return nil, ""
		}
		low = single
		high = single
		from = r.from[salaryField]
		single = ""
	} else if bare {
		single = ""
	}
	currency := r.first(currencyField)
	period := r.first(periodField)
	pay := job.Pay{Currency: strings.ToUpper(currency), Period: spreadsheet.Period(period)}
	var lowOK, highOK bool
	pay.Min, lowOK = spreadsheet.Amount(cmp.Or(low, "0"))
	pay.Max, highOK = spreadsheet.Amount(cmp.Or(high, "0"))
	if pay.Period != "" {
		period = "per " + string(pay.Period)
	}
	switch numbers := lowOK && highOK; {
	case numbers && pay.Min+pay.Max == 0:
		return nil, single
	case numbers && from.unit == "" && (currency == "" || isCurrencyCode(pay.Currency)) && (period == "" || pay.Period != ""):
		return &pay, single
	case numbers:
		low = amountText(pay.Min)
		high = amountText(pay.Max)
	}
	switch {
	case low == "":
		low = "up to " + high
	case high == "":
		low = "from " + low
	case low != high:
		low += " - " + high
	}
	return nil, strings.Join(strings.Fields(strings.Join([]string{low, currency, from.unit, period}, " ")), " ")
}

var boundWords = spreadsheet.NamesOf("bound")

// figure gives one end of a range without words such as "min", which its column says already. It is "" for "negotiable".
func figure(cell string) string {
	if !strings.ContainsFunc(cell, unicode.IsDigit) {
		return ""
	}
	bare := letters().ReplaceAllStringFunc(cell, func(word string) string {
		if boundWords().Has(word) && !strings.HasSuffix(word, "$") {
			return ""
		}
		return word
	})
	return strings.Trim(bare, " +~<>≥≤")
}

// letters finds a word with its brackets or its dot, and the C of C$ with its sign.
var letters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(?\pL+[.:'’]?\)?\$?`) })

func amountText(amount float64) string {
	if amount == 0 {
		return ""
	}
	return job.Amount(amount)
}

func isCurrencyCode(text string) bool {
	return len(text) == 3 && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}
