package store

import (
	"context"
	"path/filepath"
	"testing"
)

func TestOnlyBulkWritesSkipTheFlush(t *testing.T) {
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "s.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	s.handle.SetMaxOpenConns(1)
	const normal, full = 1, 2
	for _, c := range []struct {
		write func(context.Context, func(*Tx) error) error
		want  int
	}{{s.WriteBulk, normal}, {s.Write, full}} {
		if err := c.write(t.Context(), func(*Tx) error { return nil }); err != nil {
			t.Fatal(err)
		}
		var got int
		if err := s.handle.QueryRow(`PRAGMA synchronous`).Scan(&got); err != nil || got != c.want {
			t.Errorf("synchronous is %d, %v; want %d", got, err, c.want)
		}
	}
}
