// Package migrations embeds the store's schema as goose migrations. A released migration is never edited.
package migrations

import "embed"

// FS holds the migration files.
//
//go:embed *.sql
var FS embed.FS
