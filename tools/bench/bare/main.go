// Command bare is the benchmark's baseline: the plain way of doing each thing, with the same SQLite and nothing else.
//
//	bare open FILE                  open a database and read from it
//	bare insert FILE POSTINGS       load JSON Lines into tables with FTS5, and print the seconds that SQLite took
//	bare rank FILE QUERY PLACE      one OR of words, ordered by bm25, with gates in WHERE
//	bare rank-warm FILE QUERY PLACE the same several times, and print the median seconds
package main

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	_ "modernc.org/sqlite"
)

func main() {
	db, err := sql.Open("sqlite", "file:"+os.Args[2]+"?_pragma=synchronous(NORMAL)&_pragma=cache_size(-65536)")
	if err != nil {
		log.Fatal(err)
	}
	db.SetMaxOpenConns(1)
	var count int
	switch os.Args[1] {
	case "open":
		err = db.QueryRow(`SELECT count(*) FROM sqlite_schema`).Scan(&count)
	case "insert":
		err = insert(db, os.Args[3])
	case "rank":
		err = rank(db, os.Args[3], os.Args[4])
	case "rank-warm":
		err = rankWarm(db, os.Args[3], os.Args[4])
	}
	if err := errors.Join(err, db.Close()); err != nil {
		log.Fatal(err)
	}
}

func rank(db *sql.DB, query, place string) error {
	var count int
	return db.QueryRow(`SELECT count(*) FROM (SELECT j.id FROM f JOIN jobs j ON j.id = f.rowid
		WHERE f MATCH ? AND (j.remote OR j.location LIKE ?) AND j.title NOT LIKE 'Staff %' ORDER BY bm25(f) LIMIT 25)`, query, place+"%").Scan(&count)
}

func rankWarm(db *sql.DB, query, place string) error {
	seconds := make([]float64, 7)
	for i := range seconds {
		started := time.Now()
		if err := rank(db, query, place); err != nil {
			return err
		}
		seconds[i] = time.Since(started).Seconds()
	}
	slices.Sort(seconds)
	fmt.Println(seconds[len(seconds)/2])
	return nil
}

type posting struct{ Title, Company, Location, Description string }

// insert uses the fastest plain way that we know: large pages, batches of 5,000, and one FTS statement a batch.
func insert(db *sql.DB, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = db.Exec(`PRAGMA page_size = 16384; PRAGMA journal_mode = WAL;
		CREATE TABLE jobs (id INTEGER PRIMARY KEY, title, company, location, remote);
		CREATE TABLE texts (id INTEGER PRIMARY KEY, title, description);
		CREATE VIRTUAL TABLE f USING fts5(title, description, content=texts, content_rowid=id, tokenize="unicode61 remove_diacritics 2 tokenchars '+#'");
		INSERT INTO f (f, rank) VALUES ('hashsize', 33554432)`)
	var spent time.Duration
	for decoder, done := json.NewDecoder(bufio.NewReaderSize(file, 1<<20)), 0; err == nil && decoder.More(); {
		var batch []posting
		for len(batch) < 5000 && decoder.More() {
			var p posting
			if err := decoder.Decode(&p); err != nil {
				return err
			}
			batch = append(batch, p)
		}
		started := time.Now()
		err = insertBatch(db, done, batch)
		spent = spent + time.Since(started)
		done = done + len(batch)
	}
	fmt.Println(spent.Seconds())
	return err
}

func insertBatch(db *sql.DB, after int, batch []posting) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	jobs, err := tx.Prepare(`INSERT INTO jobs VALUES (?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	texts, err := tx.Prepare(`INSERT INTO texts VALUES (?, ?, ?)`)
	for i := 0; err == nil && i < len(batch); i++ {
		p, id := batch[i], after+i+1
		if _, err = jobs.Exec(id, p.Title, p.Company, p.Location, strings.HasPrefix(p.Location, "Remote")); err == nil {
			_, err = texts.Exec(id, p.Title, p.Description)
		}
	}
	if err == nil {
		_, err = tx.Exec(`INSERT INTO f (rowid, title, description) SELECT id, title, description FROM texts WHERE id > ?`, after)
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}
