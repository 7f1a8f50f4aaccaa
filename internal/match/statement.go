package match

import (
	"slices"
	"strings"

	"jobsift/internal/language"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/requirement"
)

var evidenceWords = language.NewTopic("common", "evidence")

// statement is what one line of a resume says of its writer.
type statement struct {
	// skills are those that it shows, and denied those that it says the person lacks.
	skills, denied []string
	// mentioned are all that it names, also in a wish or as other people's.
	mentioned []string
	// words are as written, and ideas are terms. Neither holds what is denied, hoped for or someone else's.
	words, ideas []string
}

// claim says how a word of a resume counts.
type claim uint8

const (
	claimed claim = iota
	// noClaim is a hope, a namesake, or a quality of other people.
	noClaim
	denied
)

// readStatement reads a line, given the skills that it names.
func readStatement(code language.Code, text string, mentions []skill.Mention) statement {
	var st statement
	for _, s := range evidenceWords.In(code).Scan(text, nil) {
		spans := tokenSpans(&s, mentions)
		claims := claimsOf(&s, spans)
		for _, span := range spans {
			st.mentioned = append(st.mentioned, span.name)
			switch claims[span.from] {
			case claimed:
				st.skills = append(st.skills, span.name)
			case denied:
				st.denied = append(st.denied, span.name)
			case noClaim:
			}
		}
		for i, token := range s.Tokens {
			if claims[i] == claimed && !token.Figures {
				st.words = append(st.words, s.Text(i, i+1))
			}
		}
		for _, h := range s.Hits {
			if (h.Kind == "idea" || h.Kind == "deed") && claims[h.From] == claimed {
				st.ideas = append(st.ideas, requirement.IdeaTerm(h.Value))
			}
		}
	}
	return st
}

// skillSpan is a skill and its tokens in a sentence.
type skillSpan struct {
	name     string
	from, to int
}

func tokenSpans(s *language.Sentence, mentions []skill.Mention) []skillSpan {
	var spans []skillSpan
	for _, mention := range mentions {
		span := skillSpan{name: mention.Name, from: -1}
		for i := range s.Tokens {
			if start, end := s.Span(i, i+1); start < mention.End && end > mention.Start {
				span.to = i + 1
				if span.from < 0 {
					span.from = i
				}
			}
		}
		if span.from >= 0 {
			spans = append(spans, span)
		}
	}
	return spans
}

// claimsOf says of each token of a sentence whether the writer claims it.
func claimsOf(s *language.Sentence, spans []skillSpan) []claim {
	claims := make([]claim, len(s.Tokens))
	set := func(from, to int, c claim) {
		for i := from; i < to; i++ {
			claims[i] = max(claims[i], c)
		}
	}
	for _, h := range s.Hits {
		switch h.Kind {
		case "denial":
			set(h.From, clauseEnd(s, h.To, spans), denied)
		case "denial-after":
			set(clauseStart(s, h.From), h.To, denied)
		case "negation":
			// "with no downtime" takes back a word or two, but "no Kafka experience" is a denial.
			const reach = 3
			end := min(h.To+reach, clauseEnd(s, h.To, spans))
			if s.Within("lacked", h.To, end+1) {
				set(h.From, end, denied)
			} else if slices.ContainsFunc(spans, func(span skillSpan) bool { return span.from == h.To }) {
				set(h.From, clauseEnd(s, h.To, spans), noClaim)
			}
		case "hope":
			set(h.From, clauseEnd(s, h.To, spans), noClaim)
		case "namesake":
			set(h.From, h.To, noClaim)
		case "literature":
			if len(spans) == 1 && spans[0].to-spans[0].from == 1 && len(skill.Related(spans[0].name)) > 0 {
				set(spans[0].from, spans[0].to, noClaim)
			}
		case "people":
			for _, span := range othersSkills(s, h, spans) {
				set(span.from, span.to, noClaim)
			}
		}
	}
	return claims
}

// clauseEnd gives the token at which the clause that holds another ends. A comma or an "and" between two skills goes on with a list.
func clauseEnd(s *language.Sentence, at int, spans []skillSpan) int {
	startsSkill := func(i int) bool {
		return slices.ContainsFunc(spans, func(span skillSpan) bool { return span.from == i })
	}
	endsSkill := func(i int) bool { return slices.ContainsFunc(spans, func(span skillSpan) bool { return span.to == i }) }
	for ; at < len(s.Tokens); at++ {
		gap := s.Gap(at)
		joins := s.Within("and", at, at+1) || s.Within("or", at, at+1)
		inList := endsSkill(at) && (startsSkill(at) || joins && startsSkill(at+1))
		parts := strings.Contains(gap, ",") || s.Within("and", at, at+1)
		if s.Within("turn", at, at+1) || strings.ContainsAny(gap, "()—–|") || parts && !inList {
			break
		}
	}
	return at
}

func clauseStart(s *language.Sentence, at int) int {
	for at--; at > 0; at-- {
		if strings.ContainsAny(s.Gap(at), ",|") || s.Within("turn", at, at+1) {
			break
		}
	}
	return max(at, 0)
}

// othersSkills gives the skills that describe the people whom the writer recruited, assisted or sold to.
func othersSkills(s *language.Sentence, people language.Hit, spans []skillSpan) []skillSpan {
	const reach = 8
	verb, ok := s.Last("about-others", people.From-reach, people.From)
	if !ok || s.Within("by-means", verb.To, people.From) {
		return nil
	}
	after := people.To
	if s.Within("theirs", people.To, people.To+2) || s.Gap(people.To) == "(" {
		after = len(s.Tokens)
		if means, found := s.First("by-means", people.To+1, len(s.Tokens)); found {
			after = means.From
		}
	} else if slices.ContainsFunc(spans, func(span skillSpan) bool { return span.from == people.To }) {
		// Many languages put the skill after the noun: "développeurs Java".
		after = clauseEnd(s, people.To, spans)
	}
	return slices.DeleteFunc(slices.Clone(spans), func(span skillSpan) bool { return span.from < verb.To || span.from >= after })
}
