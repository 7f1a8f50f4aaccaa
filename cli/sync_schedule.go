package cli

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/notify"
)

// digestJobs is how many new jobs one digest offers. The rest stay new for the next.
const digestJobs = 20

// schedule holds the flags that keep a server's store current.
type schedule struct {
	every            time.Duration
	webhook, profile string
}

func scheduleFlags(cmd *cobra.Command) *schedule {
	plan := &schedule{}
	cmd.Flags().DurationVar(&plan.every, "sync-every", 0, "sync the sources at the start, and again after this `TIME`, such as 6h")
	cmd.Flags().StringVar(&plan.webhook, "notify", "", "after each sync, post the new jobs to a Slack, Discord or ntfy webhook's `URL`")
	cmd.Flags().StringVar(&plan.profile, "notify-profile", "", "the `NAME` of the profile whose new jobs are posted (default: your profile)")
	return plan
}

// start syncs in the background until the context ends or stop is called, which waits for it.
func (plan *schedule) start(ctx context.Context, s *session) (stop func(), err error) {
	switch {
	case *plan == schedule{}:
		return func() {}, nil
	case plan.every < time.Second:
		return nil, usagef("give --sync-every a time of a second or more, such as 6h")
	case plan.webhook != "":
		if _, err := notify.Parse(plan.webhook); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		for ctx.Err() == nil {
			plan.round(ctx, s)
			select {
			case <-time.After(plan.every):
			case <-ctx.Done():
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}, nil
}

// round syncs and posts the digest. A failure is reported and ends nothing, since the next round may work.
func (plan *schedule) round(ctx context.Context, s *session) {
	report := func(what string, err error) {
		if err != nil && ctx.Err() == nil {
			s.notef("%s failed: %s", what, job.AsError(err).WithItsHint())
		}
	}
	out, err := call(ctx, s, app.Sync, app.SyncInput{})
	report("The scheduled sync", err)
	if out.New+out.Changed+out.Closed > 0 {
		s.notef("Synced: %s new, %s changed, %s closed.", count(out.New), count(out.Changed), count(out.Closed))
	}
	if plan.webhook != "" {
		report("The digest", plan.postDigest(ctx, s))
	}
}

// postDigest does what `rank --new --notify` does, on the same cursor.
func (plan *schedule) postDigest(ctx context.Context, s *session) error {
	watch := &watching{on: true, webhook: plan.webhook}
	out, err := call(ctx, s, app.RankJobs, app.RankInput{
		ProfileRef: app.ProfileRef{ProfileName: plan.profile},
		Page:       app.Page{Limit: digestJobs},
		New:        watch.name("rank:" + cmp.Or(plan.profile, job.DefaultProfile)),
	})
	if err != nil {
		return err
	}
	items := make([]notify.Item, len(out.Results))
	for i, row := range out.Results {
		items[i] = notify.Item{Summary: row.Summary, Score: &row.Score, Also: row.Also}
	}
	return watch.deliver(ctx, s, out.Watch, "the profile "+out.Profile, items)
}
