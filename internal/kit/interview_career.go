package kit

import (
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/resume"
)

// openingQuestions are those with which nearly every interview starts.
func (in Interview) openingQuestions() []Question {
	self := Question{
		Question: message.New("Tell me about yourself."),
		Why:      message.New("most interviews open with it"),
		Advice:   message.New("Take two minutes: what you do now, the one result that you are proudest of, and why this job comes next."),
		purpose:  opening,
	}
	if roles := in.work(); len(roles) > 0 && roleName(roles[0]) != "" {
		self.Advice = message.New("Take two minutes. Start from your work as %s, give the one result that you are proudest of, "+
			"and end on why this job comes next.", roleName(roles[0]))
	}
	why := Question{
		Question: message.New("Why do you want this job?"),
		Why:      message.New("nearly always asked"),
		Advice:   message.New("Only you can answer this. Name one duty in the posting that you want more of, and one thing about the employer."),
		purpose:  opening,
	}
	if in.Company != "" {
		why.Question = message.New("Why do you want this job, and why at %s?", in.Company)
	}
	return []Question{self, why}
}

func (in Interview) work() []job.Role {
	if in.Career == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(in.Career.Roles), func(role job.Role) bool { return !role.IsWork() })
}

// careerQuestions fill an interview that the requirements leave short: first the results that the resume gives a figure for.
func (in Interview) careerQuestions() []Question {
	const mostResults = 2
	var questions []Question
	for _, role := range in.work() {
		for _, bullet := range role.Bullets {
			if len(questions) < mostResults && strings.ContainsFunc(bullet, unicode.IsDigit) && !resume.NamesTrait(bullet) {
				questions = append(questions, Question{
					Question: message.New("You wrote “%s”. What was your own part, and what was hardest?", strings.TrimRight(bullet, ".")),
					Why:      message.New("a figure in a resume invites a question"),
					Story:    &Story{Quote: bullet, From: roleName(role)},
					Advice:   message.New("Know where the figure comes from."),
				})
			}
		}
	}
	usual := func(question, advice message.Message) {
		questions = append(questions, Question{Question: question, Why: message.New("asked in most interviews"), Advice: advice})
	}
	usual(message.New("Which piece of your work comes closest to this job? Take me through it from start to end."),
		message.New("Choose a recent one, and keep to what you did yourself."))
	usual(message.New("Tell me about something that went wrong in your work. What did you do about it?"),
		message.New("Choose a real mistake of your own, and end on what you have done differently since."))
	usual(message.New("Tell me about a disagreement with a colleague or a customer. How did it end?"),
		message.New("Give the other side fairly."))
	usual(message.New("What would you want to have learned and done after three months in this job?"),
		message.New("Take the posting's first duties as your plan."))
	return questions
}
