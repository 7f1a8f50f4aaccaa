// Package source turns the bytes of a board's reply or a user's file into records. It knows no database.
package source

import (
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"

	"jobsift/internal/job"
)

// Options says how to read one file.
type Options struct {
	// Name is the file's name, for messages and as the source of records that name none.
	Name string
	// Source replaces Name as that source.
	Source string
	// Map gives the field of a column that no alias covers.
	Map map[string]string
}

// Sink receives what a file holds, as it is read.
type Sink struct {
	Record func(job.Record) error
	// Skip is told of a row that cannot be read; the others go on.
	Skip func(line int, reason string)
}

// Layout says how a file was understood.
type Layout struct {
	Format string `json:"format"`
}

// Read recognises a file by its content and streams its records into sink.
func Read(ctx context.Context, r io.Reader, options Options, sink Sink) (Layout, error) {
	for decoder, line := json.NewDecoder(r), 1; decoder.More(); line++ {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return Layout{}, job.Errorf(job.UnsupportedFormat, "%s: %w", options.Name, err)
		}
		records, ok := Reply(raw, options.Name)
		if !ok {
			var own struct {
				ID, Title, Company, Location, Description, URL, Salary string
				Remote                                                 *bool
				Skills                                                 []string
			}
			if err := json.Unmarshal(raw, &own); err != nil {
				sink.Skip(line, err.Error())
				continue
			}
			records = []job.Record{{
				Source: "file:" + strings.ToLower(filepath.Base(options.Name)), ExternalID: own.ID, LocalID: true, Title: own.Title, Company: own.Company,
				Locations: []string{own.Location}, Description: own.Description, URL: own.URL, PayText: own.Salary, Remote: own.Remote, Skills: own.Skills,
			}}
		}
		for _, record := range records {
			if err := sink.Record(record); err != nil {
				return Layout{}, err
			}
		}
	}
	return Layout{Format: "json"}, ctx.Err()
}
