package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
)

func syncCommand(s *session) *cobra.Command {
	var in app.SyncInput
	var every time.Duration
	cmd := &cobra.Command{
		Use: "sync [SOURCE]...", Short: "Fetch new postings from the sources, and close the jobs that are gone",
		Long: "Reads every source that is due, or those named. It fails only if none of them works.",
		Example: `  jobsift sync
  jobsift sync greenhouse:acme --force
  jobsift sync --every 6h`,
		RunE: func(cmd *cobra.Command, args []string) error {
			in.Sources = args
			if !cmd.Flags().Changed("every") {
				_, err := s.syncOnce(cmd.Context(), in)
				return err
			}
			if every < time.Second {
				return usagef("--every takes a time of a second or more, such as 6h or 30m")
			}
			return s.syncEvery(cmd.Context(), in, every)
		},
	}
	cmd.Flags().BoolVar(&in.Force, "force", false, "also read the sources that are not due, or are paused after failures")
	cmd.Flags().DurationVar(&every, "every", 0, "keep running, and sync again after this `TIME`, such as 6h")
	cmd.Flags().StringVar(&in.Endpoint, "endpoint", "", "a `URL` whose scheme and host replace every source's, for this run; it may be private")
	return cmd
}

// syncOnce shows what a sync did, also when it failed or was stopped. ran says that it got as far as the sources.
func (s *session) syncOnce(ctx context.Context, in app.SyncInput) (ran bool, err error) {
	out, err := call(ctx, s, app.Sync, in)
	ran = out.RunID != ""
	if err != nil && !ran {
		return false, err
	}
	if failed := show(s, out, renderSync); failed != nil {
		return false, failed
	}
	return ran, err
}

// syncEvery outlasts failing sources and a busy store, and ends well when it is told to stop.
func (s *session) syncEvery(ctx context.Context, in app.SyncInput, every time.Duration) error {
	for {
		switch ran, err := s.syncOnce(ctx, in); {
		case job.HasCode(err, job.Canceled):
			return nil
		case err != nil && !ran && !job.AsError(err).Retryable:
			return err
		case err != nil:
			s.fail(job.AsError(err))
		}
		s.notef("The next sync is at %s; Ctrl-C stops.", toMinute(job.Stamp(time.Now().Add(every))))
		select {
		case <-time.After(every):
		case <-ctx.Done():
			return nil
		}
	}
}

func renderSync(v *view, out app.SyncOutput) {
	var rows [][]string
	for _, r := range out.Sources {
		switch {
		case out.Offline && r.Status == ingest.Failed:
		case r.Status == ingest.Failed:
			// The command's own error says it when it is the only one.
			if out.Error == nil || out.Failed > 1 {
				v.notef("%s failed: %s. %s%s", r.Source, r.Error.Message, r.Error.Hint, prefixed(" Paused until ", toMinute(r.NextAt)))
			}
		case r.Status == ingest.Paused:
			v.notef("%s is paused after failures until %s; --force tries it now.", r.Source, toMinute(r.NextAt))
		}
		if r.New+r.Changed+r.Reopened+r.Closed+r.Skipped > 0 || r.Note != "" && r.Status == ingest.Synced {
			rows = append(rows, []string{r.Source, count(r.New), count(r.Changed + r.Reopened), count(r.Closed), dotted(ifAny(r.Skipped, "unreadable"), r.Note)})
		}
	}
	if len(rows) > 0 {
		v.table([]string{"SOURCE", "NEW", "CHANGED", "CLOSED", "NOTE"}, rows)
	}
	if out.RunID != "" && !out.Offline {
		v.linef("%s", dotted(
			fmt.Sprintf("%s new, %s changed, %s closed, %s unchanged", count(out.New), count(out.Changed), count(out.Closed), count(out.Unchanged)),
			ifAny(out.Reopened, "reopened"), fmt.Sprintf("read %s of %s sources", count(out.Read), count(len(out.Sources))), ifAny(out.Failed, "failed"),
		))
	}
	v.notef("%s", out.Hint)
}

// ifAny gives nothing for 0.
func ifAny(n int, what string) string {
	if n == 0 {
		return ""
	}
	return count(n) + " " + what
}
