package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"
)

type storePath struct {
	Path string `json:"path"`
}

func dbCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "db", Short: "Find the store's file"}
	cmd.AddCommand(&cobra.Command{
		Use: "path", Short: "Print the store's path", Args: cobra.NoArgs, Example: `  sqlite3 "$(jobsift db path)" 'SELECT count(*) FROM jobs'`,
		RunE: func(*cobra.Command, []string) error {
			if s.sample {
				return usagef("the sample store is gone when the command ends, so it has no path")
			}
			settings, err := s.settings()
			if err != nil {
				return err
			}
			path, err := filepath.Abs(settings.DB)
			if err != nil {
				return err
			}
			return show(s, storePath{path}, func(v *view, out storePath) { v.linef("%s", out.Path) })
		},
	})
	return cmd
}
