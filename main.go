// Command jobsift gathers job postings, remembers them, and says which few deserve attention and why.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"jobsift/cli"
	"jobsift/internal/memory"
)

func main() {
	memory.PaceCollections()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop; a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
