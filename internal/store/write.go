package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Tx is one write transaction.
type Tx struct {
	Reader
	// unindexed holds the jobs that this transaction wrote and the FTS tables lack until it commits.
	unindexed   map[int64]bool
	skillCounts map[string]int
	lastN       int64
}

const (
	// lockPatience is how long a writer waits for another process.
	lockPatience = 30 * time.Second
	// lockPoll is far shorter than SQLite's own back-off, so that a writer finds the gap that a long
	// import leaves between its batches.
	lockPoll = 2 * time.Millisecond
	// Gap is the pause that a run of transactions leaves for other processes.
	Gap = 2 * lockPoll
)

// durability is a value of SQLite's PRAGMA synchronous.
type durability string

const (
	// durable waits for the disk at each commit.
	durable durability = "FULL"
	// fast does not. After a power cut the file is whole, but may lack its last transactions.
	fast durability = "NORMAL"
)

// Write runs fn in a transaction, which commits whole if fn returns nil and leaves no trace otherwise.
// Once it has returned, what it wrote survives a power cut.
func (s *Store) Write(ctx context.Context, fn func(*Tx) error) error {
	return s.write(ctx, durable, fn)
}

// WriteBulk is Write for one of many batches that can be fetched or worked out again: it does not wait for the disk.
func (s *Store) WriteBulk(ctx context.Context, fn func(*Tx) error) error {
	return s.write(ctx, fast, fn)
}

func (s *Store) write(ctx context.Context, level durability, fn func(*Tx) error) error {
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-s.turn }()
	return s.Explain(s.transact(ctx, level, lockPatience, fn))
}

func (s *Store) transact(ctx context.Context, level durability, patience time.Duration, fn func(*Tx) error) error {
	conn, err := s.handle.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if err := s.begin(ctx, conn, level, patience); err != nil {
		return err
	}
	committed := false
	defer func() {
		if committed {
			return
		}
		// Closing the connection rolls back whatever state the failure left.
		_ = conn.Raw(func(any) error { return driver.ErrBadConn })
	}()
	prepared := newStatements(conn)
	defer prepared.close()
	tx := &Tx{Reader: Reader{q: gen.New(prepared)}, unindexed: map[int64]bool{}, skillCounts: map[string]int{}}
	if err := fn(tx); err != nil {
		return err
	}
	if err := tx.index(ctx); err != nil {
		return err
	}
	_, err = conn.ExecContext(context.WithoutCancel(ctx), `COMMIT`)
	committed = err == nil
	return err
}

func (s *Store) begin(ctx context.Context, conn *sql.Conn, level durability, patience time.Duration) error {
	// Only a writer gets a large cache. A reader seldom needs a page twice, and pays for each that it keeps.
	settings := `PRAGMA synchronous = ` + string(level) + `; PRAGMA busy_timeout = 0; PRAGMA cache_size = -16384`
	if _, err := conn.ExecContext(ctx, settings); err != nil {
		return err
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(lockPoll) {
		_, err := conn.ExecContext(ctx, `BEGIN IMMEDIATE; PRAGMA busy_timeout = 30000`)
		if err == nil {
			return nil
		}
		if !job.HasCode(s.Explain(err), job.Busy) || time.Now().After(deadline) {
			// The connection goes back to the readers as it was. A cancelled BEGIN may have begun all the same.
			_, _ = conn.ExecContext(context.WithoutCancel(ctx), `PRAGMA busy_timeout = 30000; ROLLBACK`)
			return err
		}
	}
}
