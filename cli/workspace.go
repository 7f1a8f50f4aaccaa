package cli

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/config"
	"jobsift/internal/httpserver"
	"jobsift/internal/job"
	"jobsift/internal/workspace"
)

// workspaceFlags adds the flags that say how a command reaches files, and gives the function that opens
// a folder that way. The caller closes what it gets.
func (s *session) workspaceFlags(cmd *cobra.Command) func(dir string) (workspace.Files, error) {
	flags := cmd.Flags()
	mcpURL := flags.String("mcp-url", "", "reach the files through the MCP server at `URL`")
	required := flags.Bool("require-mcp", false, "fail if the MCP server is unavailable, instead of using the local folder")
	local := flags.Bool("local-fs", false, "use the local folder without trying an MCP server")
	cmd.MarkFlagsMutuallyExclusive("require-mcp", "local-fs")
	return func(dir string) (workspace.Files, error) {
		ctx := cmd.Context()
		a, err := s.app(ctx)
		if err != nil {
			return nil, err
		}
		endpoint := cmp.Or(*mcpURL, a.Config.Files.URL)
		if endpoint == "" && *required {
			endpoint = "http://" + cmp.Or(a.Config.Files.Addr, config.DefaultMCPAddr)
		}
		if endpoint != "" && !*local {
			remote, err := workspace.Dial(ctx, endpoint, cmp.Or(a.Config.Token, madeTokenFor(endpoint)), dir)
			if err == nil {
				return remote, nil
			} else if *required || ctx.Err() != nil || job.HasCode(err, job.InvalidArgument) {
				return nil, err
			}
			s.progress.report(job.Progress{Kind: "warning", Message: err.Error() + "; using the local folder"})
		}
		folder, err := a.OpenFolder(cmp.Or(dir, a.Config.Files.Root, "."))
		if err != nil {
			return nil, err
		}
		return folder, nil
	}
}

// madeTokenFor gives the token that jobsift made to a server on this machine, and to no other.
func madeTokenFor(endpoint string) string {
	if !strings.Contains(endpoint, "://") {
		endpoint = "http://" + endpoint
	}
	if address, err := url.Parse(endpoint); err == nil && httpserver.IsLoopback(address.Hostname()) {
		return config.Token.Stored()
	}
	return ""
}
