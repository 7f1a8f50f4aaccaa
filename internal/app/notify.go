package app

import (
	"context"

	"jobsift/internal/notify"
)

// NotifyInput is a digest and where to post it.
type NotifyInput struct {
	URL     string        `json:"url"`
	Heading string        `json:"heading"`
	Items   []notify.Item `json:"items"`
}

// Notified says what was posted. Jobs counts the first items, which the message had room for.
type Notified struct {
	Service string `json:"service"`
	Jobs    int    `json:"jobs"`
}

// Notify posts a digest to a webhook. It is the owner's alone: no tool reaches an arbitrary address.
var Notify = Define(Spec{Name: "notify", Title: "Post a digest", Description: "Posts jobs to a Slack, Discord or ntfy webhook; with no jobs, it only checks the address.", OpenWorld: true},
	func(_ *App, ctx context.Context, in NotifyInput) (Notified, error) {
		hook, err := notify.Parse(in.URL)
		out := Notified{Service: hook.Service()}
		if err == nil && len(in.Items) > 0 {
			out.Jobs, err = hook.Post(ctx, in.Heading, in.Items)
		}
		return out, err
	})
