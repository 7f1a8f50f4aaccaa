package kit

import (
	"cmp"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
)

const (
	// MaxQuestions is the most that an interview has room for.
	MaxQuestions = 10
	// leastQuestions is reached with questions about the career when a job has few requirements.
	leastQuestions = 6
)

// Interview is one person held against one job. Both sides of the table get the same questions from it.
type Interview struct {
	Title, Company string
	// Requirements and the rows of Fit are in the same order.
	Requirements []job.Requirement
	Fit          match.Fit
	// Career is nil for a typed profile.
	Career *job.Career
}

// Question is one that an interviewer would ask.
type Question struct {
	Requirement string          `json:"requirement"`
	Question    message.Message `json:"question"`
	Why         message.Message `json:"why"`
	// Story is what the resume has to answer with.
	Story *Story `json:"story,omitempty"`
	// Advice is for the one who answers.
	Advice message.Message `json:"advice,omitzero"`

	purpose purpose
	// subject is the skill whose depth it tests, if it names one.
	subject string
}

// Story is a line of a resume, and the role or project that it stands under.
type Story struct {
	Quote string `json:"quote" jsonschema:"The resume's own words"`
	From  string `json:"from,omitempty"`
}

// purpose is what a question finds out.
type purpose int

const (
	noQuestion purpose = iota
	opening
	mustGap
	claim
	strength
	wishGap
)

// ForInterviewer orders the questions as a recruiter needs them: the gaps in the must-haves, what is only claimed,
// the strengths, and last the other gaps.
func (in Interview) ForInterviewer() []Question {
	questions := in.pick(nil, []share{{mustGap, 5}, {claim, 2}, {strength, 4}, {wishGap, 2}})
	for i := range questions {
		questions[i].Advice = message.Message{}
	}
	return questions
}

// ForCandidate orders them as an interview runs: the opening, the strengths, and then the doubts.
func (in Interview) ForCandidate() []Question {
	return in.pick(in.openingQuestions(), []share{{strength, 4}, {mustGap, 3}, {claim, 1}, {wishGap, 1}})
}

// share is how many questions of one purpose are taken before the others have had theirs.
type share struct {
	purpose purpose
	most    int
}

func (in Interview) pick(first []Question, shares []share) []Question {
	all := in.requirementQuestions()
	taken := make([]bool, len(all))
	count := len(first)
	for _, limited := range []bool{true, false} {
		for _, s := range shares {
			have := 0
			for i, q := range all {
				if q.purpose == s.purpose && !taken[i] && count < MaxQuestions && (have < s.most || !limited) {
					taken[i] = true
					have++
					count++
				}
			}
		}
	}
	picked := first
	for _, s := range shares {
		for i, q := range all {
			if taken[i] && q.purpose == s.purpose {
				picked = append(picked, q)
			}
		}
	}
	for _, q := range in.careerQuestions() {
		if len(picked) < leastQuestions && !tells(picked, q.Story) {
			picked = append(picked, q)
		}
	}
	return picked
}

// requirementQuestions gives at most one question a requirement, the most central first. No story is told twice.
func (in Interview) requirementQuestions() []Question {
	var questions []Question
	strengths := 0
	for _, i := range in.byWeight() {
		q := in.topic(i).question(questions, strengths)
		repeated := slices.ContainsFunc(questions, func(has Question) bool { return has.Question.String() == q.Question.String() })
		if q.purpose == noQuestion || repeated {
			continue
		}
		if q.purpose == strength {
			strengths++
		}
		questions = append(questions, q)
	}
	return questions
}

// byWeight gives the places of the requirements: knock-outs first, then must-haves by how central they are.
func (in Interview) byWeight() []int {
	weight := func(i int) float64 {
		const knockOut, must = 100, 10
		switch row := in.Fit.Requirements[i]; {
		case row.KnockOut:
			return knockOut
		case row.Must:
			return must + in.Requirements[i].Weight
		}
		return in.Requirements[i].Weight
	}
	places := make([]int, len(in.Requirements))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(weight(b), weight(a)) })
	return places
}

func tells(questions []Question, story *Story) bool {
	return story != nil && slices.ContainsFunc(questions, func(q Question) bool { return q.Story != nil && q.Story.Quote == story.Quote })
}
