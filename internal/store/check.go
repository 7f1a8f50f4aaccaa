package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"jobsift/internal/job"
)

// indexes are the FTS tables. All are derived from other tables, and so can be rebuilt.
var indexes = []string{"jobs_fts", "job_texts_fts", "job_gate"}

// CheckTables reads the whole file, and says what is wrong with its tables; "" when nothing is.
func (s *Store) CheckTables(ctx context.Context) (string, error) {
	var faults []string
	rows, err := s.handle.QueryContext(ctx, `PRAGMA integrity_check(20)`)
	if err != nil {
		return damage(s.Explain(err))
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var line string
		if err := rows.Scan(&line); err != nil {
			return "", err
		}
		// CheckIndexes reports on these, with a way to mend them.
		if line != "ok" && !strings.Contains(strings.ToLower(line), "fts5") {
			faults = append(faults, line)
		}
	}
	if err := rows.Err(); err != nil {
		return damage(s.Explain(err))
	}
	if len(faults) > 0 {
		return strings.Join(strings.Fields(faults[0]), " "), nil
	}
	orphans, err := s.q.Orphans(ctx)
	if orphans.Postings+orphans.Jobs+orphans.Labels > 0 {
		return fmt.Sprintf("%d jobs, %d postings and %d labels lack rows that belong to them", orphans.Jobs, orphans.Postings, orphans.Labels), nil
	}
	return "", err
}

// damage tells a finding from a failure to look.
func damage(err error) (string, error) {
	if job.HasCode(err, job.StoreUnavailable) && !job.AsError(err).Retryable {
		return err.Error(), nil
	}
	return "", err
}

// CheckIndexes names the indexes that disagree with the tables.
func (s *Store) CheckIndexes(ctx context.Context) (broken []string, err error) {
	for _, index := range indexes {
		if _, err := s.handle.ExecContext(ctx, fmt.Sprintf(`INSERT INTO %s (%[1]s, rank) VALUES ('integrity-check', 1)`, index)); err != nil {
			if _, err := damage(s.Explain(err)); err != nil {
				return nil, err
			}
			broken = append(broken, index)
		}
	}
	surplus, err := s.q.JobsBeyondCount(ctx)
	if surplus != 0 {
		broken = append(broken, "skill_count")
	}
	return broken, err
}

// RebuildIndexes makes every index anew from the tables.
func (s *Store) RebuildIndexes(ctx context.Context) error {
	for _, index := range indexes {
		if _, err := s.handle.ExecContext(ctx, fmt.Sprintf(`INSERT INTO %s (%[1]s) VALUES ('rebuild')`, index)); err != nil {
			return s.Explain(err)
		}
	}
	return s.Write(ctx, func(tx *Tx) error {
		if err := errors.Join(tx.q.RenewJobStamp(ctx), tx.q.ClearSkillCounts(ctx)); err != nil {
			return err
		}
		return tx.q.RecountSkills(ctx)
	})
}
