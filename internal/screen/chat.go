package screen

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jobsift/internal/llm"
	"jobsift/internal/resume"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

const (
	actionChat = "chat"
	// chatRows candidates and chatTurns earlier turns go with each message.
	chatRows  = 8
	chatTurns = 4
)

var aliasPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bCandidate (\d+)\b`) })

// withoutNames writes "Candidate 3" wherever a reviewer's text names the third candidate or their file.
func (r *Ranking) withoutNames(text string) string {
	ranks := map[string]int{}
	for _, c := range slices.Backward(r.Candidates) {
		for _, part := range words.Split(c.sketch.Name) {
			if len(part) > 1 && !resume.IsSmall(part) {
				ranks[part] = c.Rank
			}
		}
	}
	for _, c := range r.Candidates {
		for _, name := range append([]string{c.File, c.sketch.Name}, c.Also...) {
			if strings.ContainsAny(name, " .") {
				text = strings.ReplaceAll(text, name, "Candidate "+strconv.Itoa(c.Rank))
			}
		}
	}
	text = resume.WithoutContacts(text)
	var b strings.Builder
	end, last := 0, 0
	for _, token := range words.Tokens(nil, text) {
		word, rank := text[token.Start:token.End], ranks[words.Fold(text[token.Start:token.End])]
		if rank > 0 && rank == last {
			end = token.End
			continue
		} else if rank > 0 {
			word = "Candidate " + strconv.Itoa(rank)
		}
		b.WriteString(text[end:token.Start] + word)
		end, last = token.End, rank
	}
	return b.String() + text[end:]
}

// Chats gives the steps that are turns of the chat.
func Chats(steps []Step) []Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return step.Action != actionChat })
}

// Chat answers a reviewer's message about the shortlist, and gives the step that records it. The model sees ranks, never names.
func (r *Ranking) Chat(ctx context.Context, client *llm.Client, meter *llm.Meter, earlier []Step, message string) (Step, error) {
	asked, shown := r.withoutNames(message), []*Candidate{}
	for _, m := range aliasPattern().FindAllStringSubmatch(asked, chatRows) {
		if c, err := r.Find(m[1]); err == nil && !slices.Contains(shown, c) {
			shown = append(shown, c)
		}
	}
	for _, c := range r.Shortlist(chatRows) {
		if len(shown) < chatRows && !slices.Contains(shown, c) {
			shown = append(shown, c)
		}
	}
	material := "You help a recruiter review candidates. Answer briefly from the material below, call people \"Candidate N\", and say so when it does not tell. " +
		groundRules + "\n" + r.Brief.prompt(client.Room())
	for _, c := range shown {
		text, err := r.anonymous(ctx, c)
		if err != nil {
			return Step{}, err
		}
		material += fmt.Sprintf("Candidate %d: score %.0f; %s; decision: %s %s\n", c.Rank, c.Score, c.summary(), cmp.Or(c.Decision, Undecided), r.withoutNames(c.Note)) +
			fenced("resume", llm.Clip(text, min(resumeTokens/3, client.Room()/2/len(shown))))
	}
	messages := []llm.Message{{Role: llm.System, Content: material}}
	turns := Chats(earlier)
	for _, turn := range turns[max(0, len(turns)-chatTurns):] {
		messages = append(messages, llm.Message{Role: llm.User, Content: llm.Clip(r.withoutNames(turn.Input), client.Room()/50)},
			llm.Message{Role: llm.Assistant, Content: llm.Clip(r.withoutNames(turn.Output), client.Room()/30)})
	}
	reply, _, err := client.Chat(ctx, meter, llm.Prompt{Messages: append(messages, llm.Message{Role: llm.User, Content: asked})})
	answer, _ := sanitize.Text("answer", reply.Content)
	return Step{Action: actionChat, Input: message, Output: aliasPattern().ReplaceAllStringFunc(answer, func(alias string) string {
		if c, err := r.Find(strings.TrimPrefix(alias, "Candidate ")); err == nil {
			return c.Name
		}
		return alias
	})}, err
}
