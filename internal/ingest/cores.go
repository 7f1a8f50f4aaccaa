package ingest

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// cores shares the machine between reading and writing. The one writer sets an import's pace, so it keeps a core to itself.
type cores chan struct{}

func allCores() cores { return make(cores, runtime.GOMAXPROCS(0)) }

func (c cores) take() { c <- struct{}{} }
func (c cores) give() { <-c }

// each does something to every entry, on as many cores as are free from moment to moment.
func (c cores) each(ctx context.Context, entries []*entry, do func(*entry) error) error {
	const entriesAtOnce = 32
	var group errgroup.Group
	for some := range slices.Chunk(entries, entriesAtOnce) {
		c.take()
		group.Go(func() (err error) {
			defer c.give()
			for i := 0; i < len(some) && err == nil; i++ {
				if err = ctx.Err(); err == nil {
					err = do(some[i])
				}
			}
			return err
		})
	}
	return group.Wait()
}
