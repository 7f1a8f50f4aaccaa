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
	noFollowUps      bool
}

func scheduleFlags(cmd *cobra.Command) *schedule {
	plan := &schedule{}
	cmd.Flags().DurationVar(&plan.every, "sync-every", 0, "sync the sources at the start, and again after this `TIME`, such as 6h")
	cmd.Flags().StringVar(&plan.webhook, "notify", "", "after each sync, post the new jobs to a Slack, Discord or ntfy webhook's `URL`")
	cmd.Flags().StringVar(&plan.profile, "notify-profile", "", "the `NAME` of the profile whose new jobs are posted (default: your profile)")
	cmd.Flags().BoolVar(&plan.noFollowUps, "no-follow-ups", false, "do not also post the follow-ups that are due")
	return plan
}

// start syncs in the background until the context ends or stop is called, which waits for it.
func (plan *schedule) start(ctx context.Context, s *session) (stop func(), err error) {
	a, err := s.app(ctx)
	if err != nil {
		return nil, err
	}
	first, err := plan.withSettings(s, a)
	switch {
	case err != nil:
		return nil, err
	case first.every < time.Second && (plan.every != 0 || plan.webhook+plan.profile != ""):
		return nil, usagef("give --sync-every a time of a second or more, such as 6h")
	case first.webhook != "":
		if _, err := notify.Parse(first.webhook); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		var last time.Time
		for ctx.Err() == nil {
			// The settings are read each time, since the web app can change them.
			current, err := plan.withSettings(s, a)
			if err == nil && current.every > 0 && time.Since(last) >= current.every {
				current.round(ctx, s)
				// The wall clock, unlike the monotonic one, also runs while the machine sleeps.
				last = time.Now().Round(0)
			}
			select {
			case <-time.After(time.Second):
			case <-ctx.Done():
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}, nil
}

// withSettings fills in what the flags leave open. The sample follows no settings, or it would post invented jobs.
func (plan *schedule) withSettings(s *session, a *app.App) (schedule, error) {
	current := *plan
	if s.sample {
		return current, nil
	}
	settings := a.Settings().Schedule
	every, err := app.SyncInterval(settings)
	current.every = cmp.Or(plan.every, every)
	current.webhook = cmp.Or(plan.webhook, settings.Webhook)
	return current, err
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
	if plan.webhook != "" && !plan.noFollowUps {
		_, err := call(ctx, s, app.RemindOfFollowUps, app.RemindInput{URL: plan.webhook})
		report("The reminder of follow-ups", err)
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
