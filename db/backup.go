package db

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"io"

	"jobsift/internal/job"
	"jobsift/internal/savefile"
)

// Backup writes a consistent copy of an open store to w, while others go on using it. It copies the pages of one
// snapshot: VACUUM INTO needs a named file, which a killed backup would leave behind.
func Backup(ctx context.Context, handle *sql.DB, w io.Writer) error {
	snapshot, err := handle.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }()
	unused, err := unusedPages(ctx, snapshot)
	if err != nil {
		return err
	}
	pages, err := snapshot.QueryContext(ctx, `SELECT pgno, data FROM sqlite_dbpage ORDER BY pgno`)
	if err != nil {
		return err
	}
	defer func() { _ = pages.Close() }()
	buffered := bufio.NewWriterSize(w, 1<<20)
	for pages.Next() {
		var number uint32
		var page []byte
		if err := pages.Scan(&number, &page); err != nil {
			return err
		}
		if unused[number] {
			clear(page) // it may hold what was deleted
		}
		if _, err := buffered.Write(page); err != nil {
			return err
		}
	}
	if err := pages.Err(); err != nil {
		return err
	}
	return buffered.Flush()
}

// unusedPages walks the free list (sqlite.org/fileformat2.html): the file's header names the first trunk page, and
// each trunk holds the next one's number, a count, and that many numbers of unused pages.
func unusedPages(ctx context.Context, snapshot *sql.Tx) (map[uint32]bool, error) {
	const firstTrunkAt = 32
	var page []byte
	read := func(number uint32) error {
		return snapshot.QueryRowContext(ctx, `SELECT data FROM sqlite_dbpage WHERE pgno = ?`, number).Scan(&page)
	}
	numberAt := func(offset int) uint32 { return binary.BigEndian.Uint32(page[offset:]) }
	if err := read(1); err != nil {
		return nil, err
	}
	unused := map[uint32]bool{}
	seen := map[uint32]bool{}
	for trunk := numberAt(firstTrunkAt); trunk != 0 && !seen[trunk]; trunk = numberAt(0) {
		seen[trunk] = true
		if err := read(trunk); err != nil {
			return nil, err
		}
		for i := range min(int(numberAt(4)), len(page)/4-2) {
			unused[numberAt(8+4*i)] = true
		}
	}
	return unused, nil
}

// backUpBeforeUpgrade leaves a copy of an old file beside it, unless it never held a posting or a profile.
func backUpBeforeUpgrade(ctx context.Context, handle *sql.DB, path string, version int64) error {
	if version == 0 {
		return nil
	}
	// A file whose first set-up was cut short lacks these tables, and holds nothing worth a copy.
	var used bool
	err := handle.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = 'audit'`).Scan(&used)
	if err == nil && used {
		err = handle.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM posting) OR EXISTS (SELECT 1 FROM profile)
			OR EXISTS (SELECT 1 FROM audit) OR EXISTS (SELECT 1 FROM run)`).Scan(&used)
	}
	if err != nil || !used {
		return err
	}
	target := fmt.Sprintf("%s.v%d.bak", path, version)
	err = savefile.Stream(target, savefile.Options{Replace: true}, func(w io.Writer) error { return Backup(ctx, handle, w) })
	if err != nil && ctx.Err() == nil {
		return job.Errorf(job.StoreUnavailable, "%s was not upgraded, as no copy of it could be made first: %w", path, err).
			WithHint("It was not changed. Make room for %s, and run the command again.", target)
	}
	return err
}
