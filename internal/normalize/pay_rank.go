package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

// What speaks for an amount being the job's pay.
const (
	unnamed      = 1
	namedAsTotal = 2
	namedAsBase  = 6
	localMoney   = 2
	ranged       = 1
)

func rankOfWage(h language.Hit) int {
	if h.Value == "total" {
		return namedAsTotal
	}
	return namedAsBase
}

// leadIn is the sentence that announces pay, for a short line under it such as "Denver: $90,000 - $110,000".
func (t text) leadIn(i int) *sentence {
	const reach, longest = 8, 16
	const plainReach = 4
	for before := i - 1; before >= max(i-reach, 0) && len(t[i].Tokens) <= longest; before-- {
		s := &t[before]
		if s.Has("wage") {
			return s
		}
		if !s.Has("currency") && (!s.label || i-before >= plainReach) {
			break
		}
	}
	return nil
}

// payRank says how surely an amount is pay; 0 if it is not.
func (s *sentence) payRank(a amount, said periods, lead *sentence, context payContext) int {
	const far = 24
	wageAfter, isWageAfter, isSumAfter := s.namedAfter(a, said)
	wage, isWage := s.Last("wage", a.from-far, a.from)
	sum, isSum := s.Last("sum", a.from-far, a.from)
	switch {
	case isSumAfter, a.Currency == "" && context != payInField && (!isWage || !s.isBarePay(a, wage.To)):
		return 0
	case isWageAfter:
		return rankOfWage(wageAfter)
	case context == payInTitle && (!isSum || s.Gap(a.from) != "" || sum.To < a.from-1):
		// "Development Manager | $95k" is a job and its pay.
		return unnamed
	case isSum && (!isWage || sum.To > wage.To && !s.isAside(wage, sum, a)):
		return 0
	case isWage && s.isBesideVaguePay(wage, a) && said.stated != job.Hour:
		return 0
	case isWage:
		return rankOfWage(wage)
	case context == payInField:
		return namedAsBase
	}
	amongPerks := s.section == document.Benefits
	others := len(s.Tokens) - (a.to - a.from)
	ofScale := a.Min != a.Max || s.Has("end") || s.Has("step")
	alone := others <= 2 || said.known() && (!amongPerks || others <= 3)
	if lead != nil && !s.Has("sum") && (ofScale || alone) {
		h, _ := lead.Last("wage", 0, len(lead.Tokens))
		return rankOfWage(h) - 1
	}
	hourly := said.stated == job.Hour || slices.Contains(said.nearby, job.Hour)
	opensLine := a.from <= 4 && len(s.Tokens) <= 2*shortLine
	// "AED 8,000 a month plus housing"
	hasExtras := a.from == 0 && said.known() && !amongPerks && s.Within("on-top", a.to, a.to+4)
	if hourly || hasExtras || s.Within("salary-mark", a.to, a.to+5) || a.isRange() && (said.known() || opensLine) || said.known() && !amongPerks && others <= 3 {
		return unnamed
	}
	return 0
}

// namedAfter reads the words right after an amount and its period, up to the first that starts something else.
func (s *sentence) namedAfter(a amount, said periods) (wage language.Hit, isWage, isSum bool) {
	const near = 5
	end := min(a.to+near, s.clauseEnd(a.to))
	if !a.isRange() && said.stated != job.Hour {
		end = min(said.end+near-1, s.clauseEnd(a.to))
	}
	_, justNamed := s.Last("wage", a.from-3, a.from)
	if gap := s.Gap(a.to); strings.ContainsAny(gap, ",|") || justNamed && strings.Contains(gap, "(") {
		end = a.to
	}
	if h, ok := s.First("besides", a.to, end); ok {
		end = h.From
	}
	wage, isWage = s.First("wage", a.to, end)
	sum, isSum := s.First("sum", a.to, end)
	return wage, isWage, isSum && (!isWage || sum.From < wage.From || sum.From == wage.To)
}

// isAside reports whether an amount is the wage although a sum is named between them:
// "salary and equity: $150k", "salary, excluding bonus, is $150k", "earnings (with bonus) of $150k".
func (s *sentence) isAside(wage, sum language.Hit, a amount) bool {
	between := s.Text(sum.From, a.from+1)
	if strings.Contains(between, ")") && !strings.Contains(between, "(") {
		return true
	}
	setOff := s.Gap(sum.To) != "" || s.isWord(sum.To, ":") || a.isRange()
	return setOff && s.Within("besides", wage.To, sum.From) && !slices.ContainsFunc(s.Tokens[min(wage.To, a.from):a.from], isFigures)
}

// isBesideVaguePay reports whether an amount comes on top of a wage that has no figure: "competitive pay, plus $5,000 for books".
func (s *sentence) isBesideVaguePay(wage language.Hit, a amount) bool {
	announced := s.isWord(a.from-1, ":") || s.Gap(a.from) != ""
	return s.Within("vague", wage.From-1, wage.To+1) && s.Within("on-top", wage.To, wage.To+2) && !a.isRange() && !announced
}

// isBarePay reports whether a number without a currency is an amount: it follows the word for pay closely, and is no year or count.
func (s *sentence) isBarePay(a amount, wageEnd int) bool {
	const lastYear, largestTimes = 2100, 10_000
	top := max(a.Min, a.Max)
	distance := a.from - wageEnd
	if s.isWord(a.from, "401") || s.isWord(a.from, "403") || a.times > largestTimes {
		return false
	}
	if distance <= 2 {
		return top > lastYear
	}
	return top >= 10_000 && a.Min != a.Max && (distance <= 6 || a.times > 1 && distance <= 12)
}

// formLines gives the short lines such as "Salario: 33.000 €". A board may label them in its own language, whatever the text's.
func (t text) formLines() string {
	const longest = 16
	var lines []string
	for i := range t {
		s := &t[i]
		if s.OpensLine && !s.item && len(s.Tokens) <= longest && s.isWord(1, ":") && s.Has("currency") {
			lines = append(lines, s.Text(0, len(s.Tokens)))
		}
	}
	return strings.Join(lines, "\n")
}
