// Package store reads and writes the SQLite file. It is the only importer of the generated queries.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"sync/atomic"

	"jobsift/db"
	"jobsift/internal/store/gen"
)

// Reader holds the methods that only read. A Store and a Tx are both Readers.
type Reader struct {
	q      *gen.Queries
	memory *memory
}

// Store is an open file. It is safe for concurrent use, and beside other processes.
type Store struct {
	Reader
	handle *sql.DB
	path   string
	// turn queues this process's writers in order of arrival.
	turn       chan struct{}
	notes      notes
	lastMemory atomic.Pointer[memory]
}

// Open opens, creates or migrates the store at path.
func Open(ctx context.Context, path string) (*Store, error) {
	handle, err := db.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	s := &Store{Reader: Reader{q: gen.New(newStatements(handle))}, handle: handle, path: path, turn: make(chan struct{}, 1)}
	s.notes.ctx, s.notes.abandon = context.WithCancel(context.WithoutCancel(ctx))
	return s, nil
}

// Path is the file's path, as it was given.
func (s *Store) Path() string { return s.path }

// Explain gives a failure of this store its cause and next step; other errors pass unchanged.
func (s *Store) Explain(err error) error { return db.Explain(s.path, err) }

// Backup writes a consistent copy of the store to w.
func (s *Store) Backup(ctx context.Context, w io.Writer) error { return db.Backup(ctx, s.handle, w) }

// Close releases the file, after a short wait for notes that are still queued.
func (s *Store) Close() error {
	s.notes.finish()
	return s.handle.Close()
}

// Read runs fn on one snapshot of the store, which later writes do not disturb.
func (s *Store) Read(ctx context.Context, fn func(*Reader) error) error {
	tx, err := s.handle.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return s.Explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	reader := &Reader{q: gen.New(newStatements(tx))}
	if reader.memory, err = s.recall(ctx, reader); err == nil {
		err = fn(reader)
	}
	if errors.Is(err, sql.ErrTxDone) && ctx.Err() != nil {
		return ctx.Err()
	}
	return s.Explain(err)
}
