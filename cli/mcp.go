package cli

import (
	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/mcp"
)

func init() { register(groupServe, mcpCommand) }

func mcpCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "mcp", Short: "Serve the store to an AI agent over the Model Context Protocol", Args: cobra.NoArgs}
	toolsets := s.toolsetFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a, enabled, err := toolsets()
		if err != nil {
			return err
		}
		return mcp.NewServer(a, enabled, version).ServeStdio(cmd.Context())
	}
	return cmd
}

// toolsetFlags adds the flags that say what a server offers, and gives the function that opens the store with them.
func (s *session) toolsetFlags(cmd *cobra.Command) func() (*app.App, []app.Toolset, error) {
	names := cmd.Flags().StringSlice("toolsets", []string{"jobs"}, "the toolsets to offer")
	return func() (*app.App, []app.Toolset, error) {
		var enabled []app.Toolset
		for _, name := range *names {
			toolset, err := app.OneOf("--toolsets", app.Toolset(name), app.Toolsets)
			if err != nil {
				return nil, nil, usageError{err}
			}
			enabled = append(enabled, toolset)
		}
		a, err := s.app(cmd.Context())
		return a, enabled, err
	}
}
