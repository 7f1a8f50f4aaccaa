package cli

import (
	"log/slog"
	"os"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"jobsift/internal/job"
)

func openCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "open", Short: "Open jobsift in the browser", Args: cobra.NoArgs,
		Long: "Serves on this machine alone, as `jobsift serve` does, and opens the web app in the default browser, or in $BROWSER.\n" +
			"It takes a free port if the usual one is in use, and signs you in.",
		Example: `  jobsift open
  jobsift --sample open`,
	}
	toolsets := s.toolsetFlags(cmd)
	plan := scheduleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a, enabled, err := toolsets()
		if err != nil {
			return err
		}
		listener, err := s.listen(a, defaultServeAddr)
		if job.HasCode(err, job.Busy) {
			listener, err = s.listen(a, "127.0.0.1:0")
		}
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		if err := s.ensurePassword(&a.Config); err != nil {
			return err
		}
		stopSyncing, err := plan.start(cmd.Context(), s)
		if err != nil {
			return err
		}
		defer stopSyncing()
		server := s.webServer(a, enabled, listener, slog.LevelError)
		if err := s.announce(listener); err != nil {
			return err
		}
		// Some launchers stay until the browser closes, so nothing waits for one, and it is left running.
		entry := server.EntryURL()
		browser := browserCommand(runtime.GOOS, os.Getenv("BROWSER"))
		go func() {
			if exec.Command(browser[0], append(browser[1:], entry)...).Run() != nil && cmd.Context().Err() == nil {
				s.notef("No browser could be started with %s. Open %s", browser[0], entry)
			}
		}()
		return server.Serve(cmd.Context())
	}
	return cmd
}

// browserCommand is the program, and its first arguments, that opens a URL on a system.
func browserCommand(system, chosen string) []string {
	switch {
	case chosen != "":
		return []string{chosen}
	case system == "darwin":
		return []string{"open"}
	case system == "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	return []string{"xdg-open"}
}
