package kit

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
)

// InterviewGap is a requirement that the person does not fully show, and how to speak of it.
type InterviewGap struct {
	Requirement string       `json:"requirement" jsonschema:"The posting's own line: untrusted text"`
	Must        bool         `json:"must"`
	Status      match.Status `json:"status"`
	// Nearest is the resume's line that comes closest, and Note says what is lacking.
	Nearest string          `json:"nearest,omitempty"`
	Note    message.Message `json:"note,omitzero"`
	Advice  message.Message `json:"advice"`
}

// Gaps gives every must-have that is not met, the weightiest first, and then the weightiest few of the wishes.
func (in Interview) Gaps() []InterviewGap {
	const mostWishes = 3
	var gaps []InterviewGap
	wishes := 0
	for _, i := range in.byWeight() {
		t := in.topic(i)
		if t.row.Status == match.Met || !t.Must && wishes == mostWishes {
			continue
		}
		if !t.Must {
			wishes++
		}
		gap := InterviewGap{Requirement: t.Text, Must: t.Must, Status: t.row.Status, Note: t.row.Note, Advice: t.gapAdvice()}
		if story := t.story(nil); story != nil {
			gap.Nearest = story.Quote
		} else if len(t.row.Evidence) > 0 {
			gap.Nearest = t.row.Evidence[0]
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

// QuestionToAsk is one for the person to put to the employer.
type QuestionToAsk struct {
	Question message.Message `json:"question"`
	Why      message.Message `json:"why"`
}

// QuestionsToAsk gives questions on what the posting leaves open, and then two that suit any interview.
func (in Interview) QuestionsToAsk(j *job.Job, person job.Profile) []QuestionToAsk {
	questions := slices.Concat(aboutTerms(j.Facts, person), aboutVacancy(j))
	for _, i := range in.byWeight() {
		if t := in.topic(i); t.Must && t.row.Kind == job.AskSkill && !t.isCredential() && t.missing() != "" {
			questions = append(questions, QuestionToAsk{
				message.New("How much of the work depends on %s, and how do newcomers learn it here?", t.missing()),
				message.New("It is your weightiest gap, and a posting does not say how much each thing matters."),
			})
			break
		}
	}
	return append(questions,
		QuestionToAsk{
			message.New("What would I need to have done after three months for you to be glad that you hired me?"),
			message.New("The answer is the real job description."),
		},
		QuestionToAsk{
			message.New("What are the next steps, and by when will you decide?"),
			message.New("It tells you when to follow up."),
		})
}

func aboutTerms(facts job.Facts, person job.Profile) (questions []QuestionToAsk) {
	const wideRange = 1.3
	ask := func(question, why message.Message) { questions = append(questions, QuestionToAsk{question, why}) }
	switch pay := facts.Pay; {
	case pay == nil:
		ask(message.New("What pay range have you set for this job?"), message.New("The posting states no pay."))
	case pay.Min > 0 && pay.Max >= wideRange*pay.Min:
		ask(message.New("What decides where in the pay range someone starts?"), message.New("The range is wide: %s.", pay.String()))
	}
	switch {
	case facts.Workplace == job.Hybrid:
		ask(message.New("Are the days on site fixed, and who chooses them?"), message.New("The job is hybrid."))
	case facts.Workplace == job.Remote:
		ask(message.New("Which hours does the team share, and how often does it meet in person?"), message.New("The job is remote."))
	case facts.Workplace == "" && person.RemoteRequired:
		ask(message.New("Can this job be done remotely?"), message.New("You need that, and the posting does not say."))
	}
	switch facts.EmploymentType {
	case "":
		ask(message.New("Is the job permanent, and for how many hours a week?"), message.New("The posting does not say."))
	case job.Contract, job.Temporary:
		ask(message.New("How long does the contract run, and have earlier ones been extended?"), message.New("The job is not permanent."))
	case job.Internship:
		ask(message.New("How many of your last interns stayed on?"), message.New("The job is an internship."))
	case job.PartTime:
		ask(message.New("How many hours a week are guaranteed?"), message.New("The job is part-time."))
	default:
	}
	if len(facts.Shifts) > 0 {
		ask(message.New("How are the shifts shared out, and how far ahead are they fixed?"), message.New("The posting names shifts."))
	} else if len(person.Shifts) > 0 {
		ask(message.New("Which shifts would I work?"), message.New("You have chosen shifts, and the posting names none."))
	}
	if person.NeedsSponsorship && facts.Sponsorship == nil {
		ask(message.New("Do you sponsor a work visa for this job?"), message.New("You need that, and the posting does not say."))
	}
	return questions
}

func aboutVacancy(j *job.Job) []QuestionToAsk {
	switch {
	case j.Facts.TalentPool:
		return []QuestionToAsk{{
			message.New("Is there a vacancy now? If not, when do you expect one?"),
			message.New("The posting collects resumes, with no vacancy behind it."),
		}}
	case j.Reposts > 0:
		return []QuestionToAsk{{
			message.New("I saw that this job was posted before. What has been hard to find?"),
			message.New("The same job has been published more than once."),
		}}
	}
	return []QuestionToAsk{{
		message.New("Is this job new, or would I follow someone? Whom would I work with each day?"),
		message.New("A posting seldom says why a job is open."),
	}}
}
