package screen

import (
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/words"
)

const maxQuestions = 10

// Question is one to ask in an interview.
type Question struct {
	Requirement string `json:"requirement"`
	Question    string `json:"question"`
	Why         string `json:"why"`
}

// Interview gives questions for a detailed candidate: first at the gaps in the must-haves, then at what is only claimed,
// then at the other gaps, and last at their strengths.
func (r *Ranking) Interview(c *Candidate) []Question {
	var tiers [4][]Question
	for i, check := range c.Checks {
		requirement, tier := r.Brief.Requirements[i], 0
		q := Question{Requirement: check.Requirement, Why: strings.TrimSuffix(check.Status.Words()+": "+check.Note, ": ")}
		switch {
		case check.Need == Avoid || check.Status == Met && requirement.Kind != KindSkill && requirement.Kind != KindStatement:
			continue
		case check.Status == Met && check.Note == noteListed:
			tier, q.Why = 1, noteListed
			q.Question = fmt.Sprintf("You list %s. Where did you last use it, and what did you do with it yourself?", check.focus)
		case check.Status == Met:
			tier, q.Why = 3, "met: test its depth"
			q.Question = fmt.Sprintf("You wrote “%s”. What was your own part, what was hardest, and what would you change?", words.Clip(check.Evidence, 120))
		default:
			if q.Question = gapQuestion(requirement, check, r.Brief.Title); check.Need == Nice {
				tier = 2
			}
		}
		if len(tiers[tier]) < maxQuestions-2*tier && !slices.ContainsFunc(tiers[tier], func(has Question) bool { return has.Question == q.Question }) {
			tiers[tier] = append(tiers[tier], q)
		}
	}
	questions := slices.Concat(tiers[:]...)
	if len(questions) == 0 {
		return []Question{{Question: "Which piece of your work comes closest to this job? Take me through it from start to end.", Why: "no requirement is in doubt"}}
	}
	return questions[:min(len(questions), maxQuestions)]
}

func gapQuestion(r Requirement, check Check, title string) string {
	switch r.Kind {
	case KindRole:
		return fmt.Sprintf("You have not held the title %s. Which parts of that work have you done, and which would be new?", title)
	case KindYears:
		return fmt.Sprintf("The job asks for %d years in this field. Which of your work counts towards that, and what did you have charge of?", r.Least)
	case KindLevel:
		return "Tell me about the largest piece of work that you answered for. Which decisions were yours?"
	case KindDegree:
		return fmt.Sprintf("The job names a degree (%s). What training or work has given you the same grounding?", strings.TrimPrefix(r.Text, "Degree: "))
	case KindLanguage:
		return fmt.Sprintf("How have you used %s at work? Could we hold part of this conversation in it?", r.Text)
	case KindLicence:
		return fmt.Sprintf("Do you hold a current %s? If not, by when could you?", r.Text)
	case KindSkill:
		if check.focus != "" {
			return fmt.Sprintf("You have worked with %s. What of that carries over to %s, and what would you need to learn?", check.focus, r.Text)
		}
		return fmt.Sprintf("Your resume does not show %s. What is the nearest that you have come to it, and how would you get up to speed?", r.Text)
	default:
		return fmt.Sprintf("The job asks for “%s”. Can you give an example from your own work?", r.Text)
	}
}
