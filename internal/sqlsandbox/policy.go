package sqlsandbox

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

var (
	// openFunctions are the table-valued functions that read nothing but their arguments or the schema.
	openFunctions = []string{"json_each", "json_tree", "pragma_table_info"}
	// FTS5 asks for data_version itself.
	openPragmas  = []string{"data_version", "table_info"}
	ownerPragmas = []string{"table_list", "table_xinfo", "index_list", "index_info", "index_xinfo", "integrity_check", "quick_check", "compile_options", "function_list"}
	// ownerFigures are the pragmas that only read when they are given no value.
	ownerFigures = []string{"page_count", "page_size", "freelist_count", "journal_mode", "user_version", "application_id"}
)

// policy decides what one statement may do.
type policy struct {
	owner bool
	// allowed holds every name that an agent may read; existing, every name in the schema.
	allowed, existing map[string]bool
	// roots names the table behind each b-tree; virtual lists the allowed virtual tables.
	roots   map[int64]string
	virtual []string
	refusal *job.Error
}

// confine puts the connection under its limits and a policy, on one snapshot of the store.
func confine(ctx context.Context, conn *sql.Conn, owner bool, most limits) (*policy, error) {
	p := &policy{owner: owner, allowed: map[string]bool{}, existing: map[string]bool{}, roots: map[int64]string{1: "sqlite_master"}, virtual: slices.Clone(openFunctions)}
	for _, name := range slices.Concat(catalog().AgentTables, ViewNames(false), openFunctions, []string{"sqlite_master", "sqlite_schema"}) {
		p.allowed[name] = true
	}
	if _, err := conn.ExecContext(ctx, `BEGIN`); err != nil {
		return nil, err
	}
	err := each(ctx, conn, `SELECT lower(tbl_name), coalesce(rootpage, 0), coalesce(sql, '') LIKE 'CREATE VIRTUAL%' FROM sqlite_master`, func(rows *sql.Rows) error {
		var name string
		var root int64
		var virtual bool
		err := rows.Scan(&name, &root, &virtual)
		p.existing[name], p.roots[root] = true, name
		if virtual && p.allowed[name] {
			p.virtual = append(p.virtual, name)
			for _, shadow := range []string{"_data", "_idx", "_docsize", "_config"} {
				p.allowed[name+shadow] = true
			}
		}
		return err
	})
	for id, value := range map[int]int{
		lib.SQLITE_LIMIT_ATTACHED: 0, lib.SQLITE_LIMIT_LENGTH: most.value, lib.SQLITE_LIMIT_COLUMN: most.columns, lib.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 200,
	} {
		_, failure := sqlite.Limit(conn, id, value)
		err = errors.Join(err, failure)
	}
	return p, errors.Join(err, conn.Raw(func(driver any) error { return driver.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(p.authorize) }))
}

// authorize goes by the table that is read, never by the view that reads it: a WITH clause can take any view's name.
func (p *policy) authorize(action sqlite.AuthorizerActionCode, first, second, _, _ string) sqlite.AuthorizerReturnCode {
	name := strings.ToLower(first)
	switch action {
	case sqlite.AuthSelect, sqlite.AuthRecursive, sqlite.AuthFunction:
		return sqlite.AuthorizerOK
	case sqlite.AuthRead:
		// count(*) over a WITH clause is reported as a read of no column under the clause's name.
		if p.owner || p.allowed[name] || second == "" && !p.existing[name] {
			return sqlite.AuthorizerOK
		}
		p.refusal = notReadable(first)
		return sqlite.AuthorizerDeny
	case sqlite.AuthPragma:
		if slices.Contains(openPragmas, name) || p.owner && (slices.Contains(ownerPragmas, name) || second == "" && slices.Contains(ownerFigures, name)) {
			return sqlite.AuthorizerOK
		}
	default:
	}
	p.refusal = notReadOnly()
	return sqlite.AuthorizerDeny
}

// checkProgram refuses an agent's statement if its compiled form opens anything that is not allowed.
// The authorizer alone is not enough: it is never told of the columns that USING and NATURAL JOIN read.
func (p *policy) checkProgram(ctx context.Context, conn *sql.Conn, statement string) error {
	if p.owner || strings.HasPrefix(strings.ToLower(statement), "explain") {
		return nil
	}
	roots, virtual, err := opened(ctx, conn, statement)
	if err != nil {
		return err
	}
	for _, root := range roots {
		if !p.allowed[p.roots[root]] {
			return notReadable(p.roots[root])
		}
	}
	// A program names a virtual table only by its address, which stays the same on one connection.
	for i := 0; i < len(p.virtual) && len(virtual) > 0; i++ {
		_, known, err := opened(ctx, conn, `SELECT * FROM main."`+p.virtual[i]+`"`)
		if err != nil {
			return err
		}
		virtual = slices.DeleteFunc(virtual, func(address string) bool { return slices.Contains(known, address) })
	}
	if len(virtual) > 0 {
		return notReadable("that virtual table")
	}
	return nil
}

// opened lists the b-trees and the virtual tables that a statement would read.
func opened(ctx context.Context, conn *sql.Conn, statement string) (roots []int64, virtual []string, err error) {
	err = each(ctx, conn, "EXPLAIN "+statement, func(rows *sql.Rows) error {
		var opcode string
		var p2 int64
		var p4, unused sql.NullString
		err := rows.Scan(&unused, &opcode, &unused, &p2, &unused, &p4, &unused, &unused)
		switch opcode {
		case "OpenRead", "ReopenIdx":
			roots = append(roots, p2)
		case "VOpen":
			virtual = append(virtual, p4.String)
		}
		return err
	})
	return roots, virtual, err
}

func each(ctx context.Context, conn *sql.Conn, query string, scan func(*sql.Rows) error) error {
	rows, err := conn.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func notReadOnly() *job.Error {
	return job.Errorf(job.PermissionDenied, "only a statement that reads is allowed").WithHint("Send one SELECT. Nothing was changed.")
}

func notReadable(name string) *job.Error {
	return job.Errorf(job.PermissionDenied, "%s is private to the store's owner", words.Clip(name, 60)).
		WithHint("The readable views are: %s.", strings.Join(ViewNames(false), ", "))
}
