package spreadsheet

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"jobsift/internal/job"
)

var cellWords = NamesOf("cell", "period")

func meaningOf(cell string) string {
	if len(cell) > 20 {
		return ""
	}
	// Every short cell is looked up, so ASCII is squeezed without allocating.
	key := make([]byte, 0, 20)
	for _, b := range []byte(cell) {
		switch lower := b | ('a' - 'A'); {
		case b >= utf8.RuneSelf || b == '+' || b == '#':
			return cellWords()[Squeeze(cell)].Name
		case b >= '0' && b <= '9', lower >= 'a' && lower <= 'z':
			key = append(key, lower)
		}
	}
	return cellWords()[string(key)].Name
}

// Missing reports whether a cell stands for no value, as "N/A" and a dash do.
func Missing(cell string) bool {
	if len(cell) > 20 {
		return false
	}
	failedFormula := strings.HasPrefix(cell, "#") && strings.TrimRight(cell, "!?") != cell && cell == strings.ToUpper(cell)
	return failedFormula || strings.Trim(cell, "-–—?[]{} ") == "" || cell == `\N` || cell == "-1" || meaningOf(cell) == "missing"
}

// Total reports whether a cell is the label of a row that sums the others up.
func Total(cell string) bool { return meaningOf(cell) == "total" }

// Bool reads a yes or a no.
func Bool(cell string) (value, ok bool) {
	meaning := meaningOf(cell)
	value = meaning == "yes" || cell == "✓" || cell == "✔" || cell == "✅"
	return value, value || meaning == "no" || cell == "✗" || cell == "❌"
}

// Period reads the time that pay is for; "" if the cell names none.
func Period(cell string) job.Period {
	if period := job.Period(meaningOf(cell)); slices.Contains(job.Periods, period) {
		return period
	}
	return ""
}

// Amount reads a sum of money with either decimal mark and any grouping. Money has no third
// decimal, so a lone mark before three digits groups thousands.
func Amount(cell string) (float64, bool) {
	if first, _ := utf8.DecodeRuneInString(cell); !unicode.IsDigit(first) {
		return 0, false
	}
	cell = norm.NFKC.String(cell)
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune(" '’_", r) {
			return -1
		}
		return r
	}, cell)
	if last := strings.LastIndexAny(digits, ".,"); last >= 0 {
		whole := digits[:last]
		mark := digits[last : last+1]
		rest := digits[last+1:]
		groups := len(rest) == 3 && len(whole) <= 3 && whole != "0" && digits == cell && !strings.ContainsAny(rest, "eE")
		if groups || strings.Contains(whole, mark) {
			mark = ""
		} else {
			mark = "."
		}
		digits = strings.ReplaceAll(strings.ReplaceAll(whole, ".", ""), ",", "") + mark + rest
	}
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil && value >= 0 && !math.IsInf(value, 0)
}

var wrappedLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`https?://[^\s"<>)]+`) })

// Link takes a link out of a Markdown link or a HYPERLINK formula, and gives one that lacks it a scheme.
func Link(cell string) string {
	switch {
	case cell != "" && strings.Contains("=[<", cell[:1]):
		return wrappedLink().FindString(cell)
	case strings.HasPrefix(cell, "www."):
		return "https://" + cell
	case !strings.ContainsAny(cell, ":/"):
		return "" // a word such as "Link" must not become every row's identity
	}
	return cell
}
