package app

import (
	"context"
	"path/filepath"
	"testing"

	"jobsift/internal/config"
)

func TestDetachedWorkEndsWhenStoppedAndBeforeTheStoreCloses(t *testing.T) {
	a, err := Open(t.Context(), config.Config{DB: filepath.Join(t.TempDir(), "store.db")})
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 2)
	work := func(ctx context.Context) {
		<-ctx.Done()
		_, err := a.Store.Profiles(context.WithoutCancel(ctx))
		ended <- err
	}
	stop := a.Go(work)
	a.Go(work)
	stop()
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	if err := a.Close(); err != nil || len(ended) != 1 || <-ended != nil {
		t.Errorf("the work did not end with the store still open: %v", err)
	}
}
