package cli

import (
	"log/slog"
	"os"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"jobsift/internal/httpserver"
	"jobsift/internal/job"
)

func openCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "open", Short: "Open jobsift in the browser", Args: cobra.NoArgs,
		Long: "Serves on this machine alone, as `jobsift serve` does, and opens the web app in the default browser, or in $BROWSER.\n" +
			"It takes a free port if the usual one is in use, and logs you in if a token is set.",
		Example: `  jobsift open
  jobsift --sample open`,
	}
	toolsets := s.toolsetFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a, enabled, err := toolsets()
		if err != nil {
			return err
		}
		listener, err := listenOrAnywhere(defaultServeAddr, a.Config.Token)
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		server := s.webServer(a, enabled, listener, slog.LevelError)
		if err := s.announce(listener); err != nil {
			return err
		}
		// Some launchers stay until the browser closes, so nothing waits for one, and it is left running.
		entry, browser := server.EntryURL(), browserCommand(runtime.GOOS, os.Getenv("BROWSER"))
		go func() {
			if exec.Command(browser[0], append(browser[1:], entry)...).Run() != nil && cmd.Context().Err() == nil {
				s.notef("No browser could be started with %s. Open %s", browser[0], entry)
			}
		}()
		return server.Serve(cmd.Context())
	}
	return cmd
}

// listenOrAnywhere binds addr, or a free loopback port when that one is taken.
func listenOrAnywhere(addr, token string) (*httpserver.Listener, error) {
	listener, err := httpserver.On(addr, token)
	if job.HasCode(err, job.Busy) {
		return httpserver.On("127.0.0.1:0", token)
	}
	return listener, err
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
