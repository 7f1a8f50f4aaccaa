package normalize

import (
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

// A span longer than mostYears is the employer's age; so is one longer than longCareer, unless it is plainly asked for.
const (
	mostYears  = 20
	longCareer = 10
)

// YearsRequired reads the years of experience that a job description, as plain text, asks for.
func YearsRequired(text string) (years int, quote string, ok bool) {
	return scanOutline(document.ReadPosting(text), nil).years()
}

func (r *reading) readYears() {
	var claims []claim
	if years, quote, ok := r.body.years(); ok {
		claims = append(claims, claim{value: strconv.Itoa(years), origin: job.FromText, quote: quote, rank: 1})
	}
	for _, field := range []string{r.line("experience", r.record.Experience), r.Title} {
		if years, ok := declaredYears(field, field != r.Title); ok {
			claims = append(claims, claim{value: strconv.Itoa(years), origin: job.Declared, quote: field})
		}
	}
	if years, err := strconv.Atoi(r.settle("years_min", claims, 0)); err == nil {
		r.Facts.YearsMin = &years
	}
}

// declaredYears reads a board's bracket, such as "2-5", "lt-1" or "36 months". Bare numbers count only in a field for it.
func declaredYears(field string, bare bool) (int, bool) {
	for _, s := range scan(field) {
		// In a title, a span is more often the length of the contract.
		if h, ok := s.First("span", 0, len(s.Tokens)); ok && (bare || s.Has("experience") || strings.Contains(s.Text(h.From, h.To), "+")) {
			return s.span(h)
		}
		if at := slices.IndexFunc(s.Tokens, isFigures); bare && at >= 0 {
			if strings.HasPrefix(field, "<") || s.Has("less-than") {
				return 0, true
			}
			return s.span(language.Hit{Value: "years", From: at})
		}
		if s.Has("inexperience") {
			return 0, true
		}
	}
	return 0, false
}

// years gives the overall requirement: the longest that the surest part of the description asks for, since shorter ones
// are for single skills. A wish counts only when nothing is required.
func (t text) years() (years int, quote string, ok bool) {
	const sameList = 12
	best, first := 0, 0
	for i := range t {
		s := &t[i]
		h, n, found := s.requiredYears()
		if !found {
			continue
		}
		rank := 2
		if s.wished(h.From, h.To) {
			rank = 1
		} else if s.section == document.Required {
			rank = 4
		} else if s.item {
			rank = 3
		}
		longer := rank == best && n > years && i-first <= sameList && !t.isAlternative(i) && !t.isAlternative(first)
		if rank > best {
			best = rank
			first = i
		} else if !longer {
			continue
		}
		years = n
		quote = s.Quote(h.From, h.To, longestQuote)
	}
	return years, quote, best > 0
}

// isAlternative reports whether a sentence gives the years for one degree or level among several.
func (t text) isAlternative(i int) bool {
	s := &t[i]
	h, _ := s.First("span", 0, len(s.Tokens))
	afterOr := i > 0 && t[i-1].Within("or", len(t[i-1].Tokens)-1, len(t[i-1].Tokens))
	return s.Has("route") || s.Within("level", 0, h.From) || s.Within("or", 0, 1) || afterOr || s.Has("inexperience")
}

func (s *sentence) requiredYears() (best language.Hit, years int, ok bool) {
	const near = 6
	end := 0
	for h := range s.All("span") {
		n, valid := s.span(h)
		if h.From < end || !valid || !s.asksFor(h) {
			continue
		}
		// "5 years with a bachelor's, or 3 years with a master's" asks for 3; "3 years in audit and 8 in all" for 8.
		choice := s.Within("or", max(end, h.From-near), h.From) || s.Has("route")
		shorter := n < years && s.Within("or", h.From-near, h.From) && s.Has("route")
		forLevel := s.Within("level", h.From-2, h.From) || s.Within("level", h.To, h.To+3)
		overall := s.Within("experience", h.To, h.To+near) || s.Within("as", h.To, h.To+1)
		longer := n > years && overall && !choice && !s.wished(h.From, h.To) && !forLevel && !s.Within("wish", end, h.From)
		if !ok || shorter || longer {
			best = h
			years = n
			ok = true
		}
		end = h.To
	}
	if !ok {
		best, ok = s.First("inexperience", 0, len(s.Tokens))
	}
	return best, years, ok
}

func (s *sentence) span(h language.Hit) (years int, ok bool) {
	var n float64
	if at := slices.IndexFunc(s.Tokens[h.From:], func(t language.Token) bool { return t.Number }); at >= 0 {
		at += h.From
		// The first number of "1) 5 years" only counts the lines.
		if at+1 < h.To && s.Tokens[at+1].Number && strings.ContainsAny(s.Gap(at+1), ").、,") {
			at++
		}
		n = s.Tokens[at].Value
	}
	switch h.Value {
	case "none":
		n = 0
	case "one":
		n = 1
	case "months":
		n /= 12
	}
	return int(min(n, mostYears+1)), n <= mostYears
}

// asksFor reports whether a span of time is experience that the applicant should have.
func (s *sentence) asksFor(h language.Hit) bool {
	const after, before = 8, 7
	if s.section == document.Benefits && !s.Has("experience") || s.Has("boast") && !s.Within("you", 0, h.From) {
		return false
	}
	if s.section == document.Company && !s.Has("you") && !s.item {
		return false
	}
	named := s.Within("experience", h.From-before, h.To+after)
	if h.Value == "months" {
		return s.Within("experience", h.To, h.To+4)
	}
	open := strings.Contains(s.Text(h.From, h.To+1), "+") || s.Within("at-least", h.From-4, h.From)
	goesOn := s.Within("as", h.To, h.To+1)
	listed := s.section == document.Required || s.item && h.From <= 2
	addressed := listed || s.item || s.Has("you") || s.Has("must") || s.label
	if !addressed && !open && s.Tokens[h.From].Value > longCareer {
		return false
	}
	// "Payroll: 2 years (Required)" is how some boards list their screening questions.
	question := s.isWord(h.From-1, ":") && (s.Within("must", h.To, h.To+1) || s.Within("wish", h.To, h.To+1))
	asked := listed || h.From == 0 || s.Within("you", h.From-6, h.From) || s.Within("must", h.From-3, h.From)
	return named || question || s.item && h.From == 0 || open && (goesOn || addressed) || goesOn && asked
}
