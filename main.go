// Command jobsift gathers job postings, remembers them, and says which few deserve attention and why.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"jobsift/cli"
)

func main() {
	deferFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop; a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// deferFirstCollection lets the heap reach 32 MB before it is first collected. Most commands end sooner, and would
// otherwise spend a quarter of their time collecting while the vocabularies load.
func deferFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(800)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}
