package cli

import (
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

func backupCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "backup [FILE|DIR]", Short: "Copy the store, also while it is in use", Args: cobra.MaximumNArgs(1),
		Long: "Writes a consistent copy of the store, by default beside it. The copy is a store itself: open it with --db.",
	}
	var in app.BackupInput
	cmd.Flags().BoolVar(&in.Force, "force", false, "replace the file if it exists")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			in.Path = args[0]
		} else if s.sample {
			return usagef("the sample store's folder is gone when the command ends: name a file for the copy")
		}
		if err := s.requireStore(); err != nil {
			return err
		}
		return run(cmd, s, app.Backup, in, func(v *view, out app.BackupOutput) {
			v.linef("%s (%.1f MB)", out.Path, float64(out.Bytes)/1e6)
		})
	}
	return cmd
}

// requireStore refuses to make a new store for a command that means nothing on an empty one.
func (s *session) requireStore() error {
	settings, err := s.settings()
	if err != nil || s.sample {
		return err
	}
	if _, err := os.Stat(settings.DB); errors.Is(err, fs.ErrNotExist) {
		return job.Errorf(job.NotFound, "there is no store at %s", settings.DB).
			WithHint("Check the name that --db or JOBSIFT_DB gives.")
	}
	return nil
}
