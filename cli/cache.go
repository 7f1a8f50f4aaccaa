package cli

import (
	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/store"
)

func cacheCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "cache", Short: "See or clear the model answers and embeddings that are paid for"}
	stats := &cobra.Command{
		Use: "stats", Short: "Count what is cached, and the tokens that it saved", Args: cobra.NoArgs, Example: "  jobsift cache stats",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.CacheStats, struct{}{}, renderCache)
		},
	}
	var in app.ClearCacheInput
	empty := &cobra.Command{
		Use: "clear", Short: "Delete cached answers; the next run pays for them again", Args: cobra.NoArgs,
		Example: `  jobsift cache clear
  jobsift cache clear --kind embedding`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.ClearCache, in, func(v *view, out app.ClearCacheOutput) { v.linef("Entries cleared: %s", count(out.Cleared)) })
		},
	}
	empty.Flags().StringVar(&in.Kind, "kind", "", "only entries of this `KIND`, as 'cache stats' lists them")
	empty.Flags().StringVar(&in.Model, "model", "", "only entries from the model of this `NAME`")
	cmd.AddCommand(stats, empty)
	return cmd
}

func renderCache(v *view, stats store.CacheStats) {
	if stats.Entries == 0 {
		v.notef("The cache is empty. `jobsift rank --mode staged` and `--semantic` fill it.")
		return
	}
	var rows [][]string
	for _, g := range stats.Groups {
		rows = append(rows, []string{g.Kind, g.Model, g.Endpoint, count(g.Entries), count(g.Tokens), count(g.Bytes), day(g.LatestAt)})
	}
	v.table([]string{"KIND", "MODEL", "ENDPOINT", "ENTRIES", "TOKENS", "BYTES", "LATEST"}, rows)
	v.linef("\nHits: %s. Tokens saved: %s.", count(stats.Hits), count(stats.SavedTokens))
}
