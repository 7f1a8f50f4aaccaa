package screen

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"jobsift/internal/llm"
	"jobsift/internal/sanitize"
)

const (
	actionChat = "chat"
	// chatRows candidates and chatTurns earlier turns go with each message.
	chatRows  = 8
	chatTurns = 4
)

// mentionPattern matches a candidate by rank, as a model knows them, or by their alias.
var mentionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bCandidate ([\da-f]{8}|\d{1,5})\b`) })

// byRank writes "Candidate 3" wherever a recruiter's text names the third candidate or their file.
func (r *Ranking) byRank(text string) string {
	people := make([]*Person, len(r.Candidates))
	for i, c := range r.Candidates {
		people[i] = c.Person
	}
	label := func(i int) string { return "Candidate " + strconv.Itoa(i+1) }
	text = r.replaceMentions(text, func(c *Candidate) string { return label(c.Rank - 1) })
	return withoutNames(text, people, label)
}

func (r *Ranking) replaceMentions(text string, replacement func(*Candidate) string) string {
	return mentionPattern().ReplaceAllStringFunc(text, func(mention string) string {
		if c, err := r.Find(mention[len("Candidate "):]); err == nil {
			return replacement(c)
		}
		return mention
	})
}

// Chats gives the steps that are turns of the chat.
func Chats(steps []Step) []Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return step.Action != actionChat })
}

// Chat answers a recruiter's message about the shortlist, and gives the step that records it. The model sees ranks,
// never names. It sees no notes either: they are free text, and may say anything about a person.
func (r *Ranking) Chat(ctx context.Context, client *llm.Client, meter *llm.Meter, earlier []Step, text string) (Step, error) {
	asked := r.byRank(text)
	messages := []llm.Message{{Role: llm.System, Content: r.chatMaterial(asked, client.Room())}}
	turns := slices.DeleteFunc(Chats(earlier), func(turn Step) bool {
		// The name of someone who has left the ranking could not be replaced.
		return slices.ContainsFunc(turn.Candidates, func(id string) bool { return len(r.Pool.Exactly(id)) == 0 })
	})
	for _, turn := range turns[max(0, len(turns)-chatTurns):] {
		messages = append(messages,
			llm.Message{Role: llm.User, Content: llm.Clip(r.byRank(turn.Input), client.Room()/50)},
			llm.Message{Role: llm.Assistant, Content: llm.Clip(r.byRank(turn.Output), client.Room()/30)})
	}
	reply, _, err := client.Chat(ctx, meter, llm.Prompt{Messages: append(messages, llm.Message{Role: llm.User, Content: asked})})
	answer, _ := sanitize.Text("answer", reply.Content)
	step := Step{Action: actionChat, Input: text}
	for _, c := range r.mentioned(asked + "\n" + answer) {
		step.Candidates = append(step.Candidates, c.ID)
	}
	step.Output = r.replaceMentions(answer, func(c *Candidate) string { return c.Name })
	return step, err
}

func (r *Ranking) mentioned(text string) (found []*Candidate) {
	r.replaceMentions(text, func(c *Candidate) string {
		if !slices.Contains(found, c) {
			found = append(found, c)
		}
		return ""
	})
	return found
}

// chatMaterial describes the job, those whom the message names, and then the shortlist.
func (r *Ranking) chatMaterial(asked string, room int) string {
	shown := r.mentioned(asked)
	for _, c := range r.Shortlist(chatRows) {
		if !slices.Contains(shown, c) {
			shown = append(shown, c)
		}
	}
	shown = shown[:min(len(shown), chatRows)]
	material := "You help a recruiter review candidates. Answer briefly from the material below, call people \"Candidate N\", " +
		"and say so when it does not tell. " + groundRules + "\n" + r.prompt(room)
	for _, c := range shown {
		material += fmt.Sprintf("Candidate %d: score %.0f; %s; decision: %s\n", c.Rank, c.Score, c.Summary, cmp.Or(c.Decision, Undecided))
		material += fenced("resume", llm.Clip(c.scored.anonymous(), min(resumeTokens/3, room/2/len(shown))))
	}
	return material
}
