package kit

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/match"
	"jobsift/internal/message"
)

var interviewWords = language.NewTopic("interview")

// topic is one requirement, and what the person shows of it.
type topic struct {
	job.Requirement
	row    match.Row
	career *job.Career
}

func (in Interview) topic(i int) topic {
	return topic{in.Requirements[i], in.Fit.Requirements[i], in.Career}
}

// line is the posting's line, to be quoted. A long one ends at its last comma or dash that fits, else at a word.
func (t topic) line() string {
	const longest = 160
	line := strings.TrimRight(t.Text, ".;:! ")
	if len(line) <= longest {
		return line
	}
	head := strings.ToValidUTF8(line[:longest], "")
	if end := strings.LastIndexAny(head, ",;—–("); end > longest/3 && strings.Count(head[:end], "(") == strings.Count(head[:end], ")") {
		return strings.TrimSpace(head[:end])
	}
	if end := strings.LastIndexByte(head, ' '); end > 0 {
		head = head[:end]
	}
	return head + "…"
}

// isCredential reports whether the requirement is a paper that one holds or lacks, and not something that one does.
func (t topic) isCredential() bool {
	return t.row.Kind == job.AskLicence || t.row.Kind == job.AskClearance ||
		t.row.Kind != job.AskYears && t.row.Kind != job.AskDegree && interviewWords.In(language.Any).Has("credential", t.Text)
}

// isCondition reports whether the requirement is one that a person agrees to or confirms, such as weekend work or a clean record.
func (t topic) isCondition() bool {
	return t.row.Kind != job.AskYears && interviewWords.In(language.Any).Has("condition", t.Text)
}

// missing names what the person lacks, if the vocabulary has a name for all of it. Other words may not fit a sentence.
func (t topic) missing() string { return t.named(t.row.Missing) }

func (t topic) shown() string { return t.named(t.row.Shown) }

func (t topic) named(parts []string) string {
	const most = 2
	known := t.Names()
	var names []string
	for _, part := range parts {
		if !slices.ContainsFunc(strings.Split(part, job.Or), func(name string) bool { return !slices.Contains(known, name) }) {
			names = append(names, part)
		}
	}
	return strings.Join(names[:min(len(names), most)], " and ")
}

// story gives the best of the evidence that tells of work, and that none of some questions tells already.
func (t topic) story(told []Question) *Story {
	for i, source := range t.row.Sources {
		if t.career == nil || source.Bullet == match.TitleLine {
			continue
		}
		story := &Story{Quote: t.row.Evidence[i]}
		switch source.Part {
		case job.PartExperience, job.PartVolunteering:
			story.From = roleName(t.career.Roles[source.Index])
		case job.PartProjects:
			story.From = t.career.Projects[source.Index].Name
		default:
			continue
		}
		if !tells(told, story) {
			return story
		}
	}
	return nil
}

func roleName(role job.Role) string {
	if role.Title == "" || role.Employer == "" {
		return cmp.Or(role.Title, role.Employer)
	}
	return role.Title + ", " + role.Employer
}

// question gives the one to ask about the topic. Nobody is asked for an example of a paper that they hold.
func (t topic) question(told []Question, strengths int) Question {
	q := Question{Requirement: t.Label()}
	fact := t.isCredential() || t.isCondition() || t.row.Kind == job.AskDegree || t.row.Kind == job.AskLanguage
	switch {
	case t.row.Status != match.Met && (t.Must || !fact):
		q.purpose = wishGap
		if t.Must {
			q.purpose = mustGap
		}
		q.Question = t.gapQuestion()
		q.Why = t.gapReason()
		q.Story = t.story(told)
		q.Advice = t.gapAdvice()
	case fact:
	case t.row.Listed && t.shown() != "":
		q.purpose = claim
		q.Question = message.New("You list %s. Where did you last use it, and what did you do with it yourself?", t.shown())
		q.Why = message.New("listed, but not shown in use")
		q.Advice = message.New("Have one real occasion ready: the task, what you did, and how it ended.")
	default:
		q.Story = t.story(told)
		q.subject = t.shown()
		sameSubject := slices.ContainsFunc(told, func(other Question) bool { return q.subject != "" && other.subject == q.subject })
		if sameSubject || q.Story == nil && t.story(nil) != nil {
			break // another question covers it
		}
		q.purpose = strength
		q.Question = t.depthQuestion(strengths)
		q.Why = message.New("met: the question tests its depth")
		q.Advice = message.New("Choose one occasion, and say what the task was, what you did yourself, and how it ended.")
		if q.Story != nil {
			q.Advice = message.New("Tell it in order: the situation, what you did yourself, and how it ended.")
		}
	}
	return q
}

// depthQuestion is worded in turns, so that a list of them does not repeat itself.
func (t topic) depthQuestion(turn int) message.Message {
	const turns = 3
	name := t.shown()
	switch {
	case t.row.Kind == job.AskYears:
		return message.New("The job asks for “%s”. What in those years are you proudest of, and what was your own part?", t.line())
	case name == "" && turn%2 == 0:
		return message.New("The job asks for “%s”. Tell me about a time when that mattered. What did you do?", t.line())
	case name == "":
		return message.New("The job asks for “%s”. Where in your work have you needed that most?", t.line())
	case turn%turns == 0:
		return message.New("Take me through a piece of your work that involved %s. Which decisions were yours?", name)
	case turn%turns == 1:
		return message.New("What is the hardest problem that you have met with %s, and how did you solve it?", name)
	}
	return message.New("Looking back at your work with %s, what would you do differently?", name)
}

func (t topic) gapQuestion() message.Message {
	switch {
	case t.isCredential():
		return message.New("The job asks for “%s”. Do you hold that today? If not, by when could you?", t.line())
	case t.row.Kind == job.AskLanguage:
		return message.New("The job asks for “%s”. How well do you speak and write it, and where have you used it at work?", t.line())
	case t.row.Kind == job.AskDegree:
		return message.New("The job asks for “%s”. What training or work has given you that grounding?", t.line())
	case t.isCondition():
		return message.New("The job says “%s”. Can you meet that?", t.line())
	case t.row.Kind == job.AskYears:
		return message.New("The job asks for “%s”. Which of your work counts toward that, and what were you in charge of?", t.line())
	case t.missing() != "" && t.shown() != "" && t.missing() != t.shown():
		return message.New("You have worked with %s, and the job also needs %s. What carries over, and what would you have to learn?",
			t.shown(), t.missing())
	case t.missing() != "" && t.row.Status == match.Partly:
		return message.New("The job needs %s, and your work comes close to it. What carries over, and what would you have to learn?",
			t.missing())
	case t.missing() != "":
		return message.New("Your resume does not show %s. What is the nearest that you have come to it, and how would you catch up?",
			t.missing())
	}
	return message.New("The job asks for “%s”. What in your work comes closest?", t.line())
}

func (t topic) gapReason() message.Message {
	switch t.row.Status {
	case match.Partly:
		return message.Join(": ", message.New("partly met"), t.row.Note)
	case match.NotMet:
		return message.Join(": ", message.New("not met"), t.row.Note)
	default:
		return message.Join(": ", message.New("not shown"), t.row.Note)
	}
}

// gapAdvice says how to speak of a gap. It never suggests claiming what the resume does not show.
func (t topic) gapAdvice() message.Message {
	switch {
	case t.row.KnockOut:
		return message.New("The job cannot legally be done without it. If you hold it, add it to your resume. " +
			"If not, say so before the interview, with the date by which you could.")
	case t.isCredential():
		return message.New("If you hold it, bring the proof. If not, find out what it takes, and name a date.")
	case t.row.Kind == job.AskLanguage:
		return message.New("Give your true level, and expect to be tried in it.")
	case t.row.Kind == job.AskDegree:
		return message.New("Say what you did study, then name the work in which you learned the rest.")
	case t.isCondition():
		return message.New("A resume seldom says this. Decide your answer beforehand.")
	case t.row.Kind == job.AskYears:
		return message.New("Give the true number of years, then speak of how much you were trusted with in them.")
	case t.row.Status == match.Partly:
		return message.New("Start from what you have done, say plainly where it ends, and name your first step to learn the rest.")
	case t.row.Status == match.NotMet:
		return message.New("Say plainly that you have not done it, then tell of something that you learned quickly.")
	case !t.Must:
		return message.New("It is only a wish. If you have done it, say so; if not, interest is enough.")
	}
	return message.New("If you have done it, your resume hides it: bring an example. If not, say so, and name your first step to learn it.")
}
