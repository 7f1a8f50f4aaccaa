package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
)

// series is a run of names in a sentence, such as "English and German or French": the tokens from up to to.
type series struct {
	// needs holds one entry for each thing needed, with its alternatives.
	needs    [][]string
	from, to int
}

// series finds the runs of hits of a kind. Commas join names only if a conjunction ends the run.
func (s *sentence) series(kind string) []series {
	const reach = 4
	var hits []language.Hit
	for h := range s.All(kind) {
		if n := len(hits) - 1; n < 0 || h.From >= hits[n].To {
			hits = append(hits, h)
		}
	}
	// joints[i] is what joins hit i to the one before.
	joints := make([]string, len(hits)+1)
	for i := len(hits) - 1; i > 0; i-- {
		from, to := hits[i-1].To, hits[i].From
		switch {
		case to-from > reach || s.Within("wish", from, to) || s.Within("must", from, to):
		case s.Within("or", from, to) || from == to && s.Gap(to) == "/" && !s.Within("both", hits[i-1].From-2, hits[i].To+1):
			joints[i] = "or"
		case s.Within("and", from, to) || from == to && s.Gap(to) == "/":
			joints[i] = "and"
		case hits[i].Value == hits[i-1].Value:
			joints[i] = "or"
		case strings.Contains(s.Gap(to), ","):
			joints[i] = joints[i+1]
		}
	}
	var all []series
	for i, h := range hits {
		if joints[i] == "" {
			all = append(all, series{from: h.From})
		}
		run := &all[len(all)-1]
		run.to = h.To
		if joints[i] != "or" {
			run.needs = append(run.needs, nil)
		}
		if last := &run.needs[len(run.needs)-1]; !slices.Contains(*last, h.Value) {
			*last = append(*last, h.Value)
		}
	}
	// "One of these: German, French, Dutch" offers a choice without saying "or".
	if h, ok := s.First("one-of", 0, len(s.Tokens)); ok {
		if at := slices.IndexFunc(all, func(run series) bool { return run.from >= h.To }); at >= 0 {
			var names []string
			for _, run := range all[at:] {
				names = append(names, slices.Concat(run.needs...)...)
			}
			all = append(all[:at], series{needs: [][]string{names}, from: all[at].from, to: all[len(all)-1].to})
		}
	}
	return all
}

// isOptional errs towards a wish, since a requirement can drop a job. A wish anywhere in the sentence covers a run,
// unless the run is called required, or the wish belongs to a later run or to a remark in brackets.
func (s *sentence) isOptional(run series, later []series) bool {
	if s.wished(run.from, run.to) {
		return true
	}
	for h := range s.All("wish") {
		switch {
		case h.To <= run.from && !s.Within("must", h.To, s.clauseEnd(run.to-1)):
			return true
		case h.From < run.to || h.Value == "before" || s.Within("must", 0, h.From):
		case len(later) > 0 && later[0].from < h.From && s.clauseEnd(run.to-1) <= later[0].from && !s.isList(run):
		default:
			between := s.Text(run.to-1, h.From+1)
			if strings.Count(between, "(") <= strings.Count(between, ")") {
				return true
			}
		}
	}
	return false
}

// isList reports whether a run goes on with a name that the book does not know, as in "CPA, FRM or CIA".
func (s *sentence) isList(run series) bool {
	next := s.Text(run.to, run.to+1)
	return strings.ContainsAny(s.Gap(run.to), ",/") && len(next) > 1 && next == strings.ToUpper(next) && !s.Tokens[run.to].Figures
}

// requirements gives what the runs of a kind that pass asked need, each once, as claims.
func (t text) requirements(kind string, origin job.Origin, asked func(*sentence, series) bool) []claim {
	var claims []claim
	for i := range t {
		s := &t[i]
		if !s.Has(kind) {
			continue
		}
		runs := s.series(kind)
		for n, run := range runs {
			if s.isOptional(run, runs[n+1:]) || s.denied(run.from, 5) || !asked(s, run) {
				continue
			}
			for _, names := range run.needs {
				claims = append(claims, claim{value: strings.Join(names, job.Or), origin: origin, quote: s.Quote(run.from, run.to, longestQuote)})
			}
		}
	}
	return claims
}

// distinct drops a claim that shares a name with an earlier one, and lets a choice replace one of its own alternatives:
// a job titled "RN" that asks for "RN or LPN" is open to both.
func distinct(claims []claim) []claim {
	var kept []claim
	for _, c := range claims {
		names := strings.Split(c.value, job.Or)
		at := slices.IndexFunc(kept, func(k claim) bool {
			return slices.ContainsFunc(strings.Split(k.value, job.Or), func(name string) bool { return slices.Contains(names, name) })
		})
		if at < 0 {
			kept = append(kept, c)
		} else if len(names) > 1 && slices.Contains(names, kept[at].value) && kept[at].origin == job.Declared {
			kept[at] = c
		}
	}
	return kept
}

// require cites claims as the evidence for a fact, and gives their values.
func (r *reading) require(fact string, claims []claim) []string {
	claims = distinct(claims)
	for _, c := range claims {
		r.cite(fact, c)
	}
	return values(claims)
}

func values(claims []claim) []string {
	var all []string
	for _, c := range claims {
		all = append(all, c.value)
	}
	return all
}

// names gives the value of every hit of a kind, each once.
func (t text) names(kind string) []string {
	var all []string
	var within *sentence
	end := 0
	for s, h := range t.hits(kind) {
		if s == within && h.From < end {
			continue
		}
		within = s
		end = h.To
		if !slices.Contains(all, h.Value) {
			all = append(all, h.Value)
		}
	}
	return all
}
