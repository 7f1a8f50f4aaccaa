package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/words"
)

// watching holds the flags that limit a command to what is new.
type watching struct {
	on, peek bool
	cursor   string
}

func watchFlags(cmd *cobra.Command) *watching {
	w := &watching{}
	cmd.Flags().BoolVar(&w.on, "new", false, "only jobs that arrived or changed since this was last shown")
	cmd.Flags().StringVar(&w.cursor, "cursor", "", "the `NAME` of the cursor that --new keeps (default: one for each profile or query)")
	cmd.Flags().BoolVar(&w.peek, "peek", false, "as --new, but leave the cursor where it is")
	return w
}

// name is the cursor to read, "" for none.
func (w *watching) name(usual string) string {
	if !w.on && !w.peek && w.cursor == "" {
		return ""
	}
	return cmp.Or(w.cursor, words.Clip(usual, 200))
}

// delivered moves the cursor. It is called only once the output has reached its reader.
func (w *watching) delivered(ctx context.Context, s *session, watch *app.Watch) error {
	if watch == nil || w.peek {
		return nil
	}
	_, err := call(ctx, s, app.MoveCursor, *watch)
	return err
}
