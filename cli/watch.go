package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/notify"
	"jobsift/internal/words"
)

// watching holds the flags that limit a command to what is new.
type watching struct {
	on, peek        bool
	cursor, webhook string
}

func watchFlags(cmd *cobra.Command) *watching {
	w := &watching{}
	cmd.Flags().BoolVar(&w.on, "new", false, "only jobs that --new has not shown before, or that changed since")
	cmd.Flags().StringVar(&w.cursor, "cursor", "", "the `NAME` of the cursor that --new keeps (default: one for each profile or query)")
	cmd.Flags().BoolVar(&w.peek, "peek", false, "as --new, but the jobs stay new")
	cmd.Flags().StringVar(&w.webhook, "notify", "", "also post the jobs, if any, to a Slack, Discord or ntfy webhook's `URL`")
	return w
}

// name is the cursor to read, "" for none.
func (w *watching) name(usual string) string {
	if !w.on && !w.peek && w.cursor == "" {
		return ""
	}
	return cmp.Or(w.cursor, words.Clip(usual, 200))
}

// deliver posts the digest and then marks its jobs as seen. It is called once the output has been written.
func (w *watching) deliver(ctx context.Context, s *session, watch *app.Watch, subject string, items []notify.Item) error {
	posted := len(items)
	if w.webhook != "" {
		heading := fmt.Sprintf("jobsift: %d for %s", len(items), subject)
		if watch != nil {
			heading = fmt.Sprintf("jobsift: %d new for %s", len(items), subject)
		}
		notified, err := call(ctx, s, app.Notify, app.NotifyInput{URL: w.webhook, Heading: heading, Items: items})
		if err != nil {
			return err
		}
		posted = notified.Jobs
	}
	if watch == nil || w.peek {
		return nil
	}
	seen := *watch
	if posted < len(items) {
		s.notef("The message had room for %d of %d jobs. The others stay new.", posted, len(items))
		seen.JobIDs = nil
		for _, item := range items[:posted] {
			seen.JobIDs = slices.Concat(seen.JobIDs, []string{item.ID}, item.Also)
		}
	}
	_, err := call(ctx, s, app.MoveCursor, seen)
	return err
}
