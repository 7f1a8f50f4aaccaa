package app

import (
	"context"
	"errors"

	"jobsift/internal/llm"
	"jobsift/internal/message"
)

// checkModels sends a few tokens to each model that is set. Nothing of the owner's is in them.
func (a *App) checkModels(ctx context.Context) []Check {
	client, err := a.ModelClient(0)
	if err != nil {
		return nil // the check of the settings has said why
	}
	chat := checkChat(ctx, client)
	checks := []Check{chat}
	if chat.Status == CheckOK {
		checks = append(checks, checkToolCalls(ctx, client))
	}
	if client.Settings.EmbeddingModel != "" {
		checks = append(checks, checkEmbedding(ctx, client))
	}
	return checks
}

type sum struct {
	Sum int `json:"sum"`
}

func checkChat(ctx context.Context, client *llm.Client) Check {
	question := llm.Question[sum]{System: "Add the numbers.", User: "2 and 3", Check: func(answer *sum) error {
		if answer.Sum != 5 {
			return errors.New("the sum is wrong")
		}
		return nil
	}}
	if _, _, err := llm.Ask(ctx, client, llm.NewMeter("doctor"), question); err != nil {
		return FailedCheck("model", err)
	}
	return Check{Name: "model", Status: CheckOK, Detail: client.Settings.Name + " at " + client.Address + " answers in JSON"}
}

func checkToolCalls(ctx context.Context, client *llm.Client) Check {
	answer, _, err := client.Chat(ctx, llm.NewMeter("doctor"), llm.Prompt{
		Messages: []llm.Message{{Role: llm.User, Content: "Call report_sum with the sum of 2 and 3."}},
		Tools:    []llm.Tool{{Name: "report_sum", Description: "Reports a sum.", Parameters: llm.SchemaOf[sum]()}},
	})
	if err != nil || len(answer.Calls) == 0 {
		return Check{
			Name: "tools", Status: CheckWarning, Detail: "the model did not call a tool when asked to",
			Fix: message.New("Staged ranking works without tools. The agent needs a model and a server that can call them."),
		}
	}
	return Check{Name: "tools", Status: CheckOK, Detail: "the model calls tools"}
}

func checkEmbedding(ctx context.Context, client *llm.Client) Check {
	if err := client.TryEmbedding(ctx); err != nil {
		return FailedCheck("embedding", err)
	}
	return Check{Name: "embedding", Status: CheckOK, Detail: client.Settings.EmbeddingModel + " answers"}
}
