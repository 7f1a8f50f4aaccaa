package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Content is a job's content, encoded for the store. Encode needs no transaction, so an import
// does it on other cores while the writer is busy.
type Content struct {
	row  gen.PutJobParams
	text gen.PutJobTextParams
	// card lacks its head, which holds what only the transaction knows.
	card []byte
	rows jobRows
}

// Encode prepares what j says, with its description, evidence and gate tokens.
func Encode(j *job.Job, description string, evidence []job.Evidence, gateTokens []string) (*Content, error) {
	facts, err := json.Marshal(j.Facts)
	if err != nil {
		return nil, err
	}
	var names, declared []string
	for _, skill := range j.Facts.Skills {
		names = append(names, skill.Name)
		if skill.Declared {
			declared = append(declared, skill.Name)
		}
	}
	row := gen.PutJobParams{
		Title: j.Title, Company: j.Company, RoleKey: j.RoleKey, Location: j.Location, Url: text(j.URL), Via: text(j.Via),
		Workplace: text(j.Facts.Workplace), Seniority: text(j.Facts.Seniority), EmploymentType: text(j.Facts.EmploymentType),
		PostedAt: stamp(j.PostedAt), SkillNames: strings.Join(names, ", "), DeclaredSkills: strings.Join(declared, ", "),
		Findings: list(j.Findings), Facts: string(facts),
	}
	if pay := j.Facts.Pay; pay != nil {
		top := max(pay.Yearly())
		row.SalaryCurrency = text(pay.Currency)
		row.YearlyTop = sql.NullFloat64{Float64: top, Valid: top > 0}
	}
	body := gen.PutJobTextParams{GateTokens: strings.Join(gateTokens, " "), Evidence: list(evidence), Description: description}
	return &Content{row: row, text: body, card: appendCardBody(nil, j), rows: rowsOf(j)}, nil
}

// AddJob stores a new job: its identity and dates from j, the rest from content.
func (tx *Tx) AddJob(ctx context.Context, j *job.Job, content *Content) error {
	row, body := content.row, content.text
	row.N = j.N
	body.N = j.N
	row.ID = j.ID
	row.Revision = j.Revision
	row.FirstSeenAt = job.Stamp(j.FirstSeenAt)
	row.ClosedAt = stamp(j.ClosedAt)
	row.RepostOf = text(j.RepostOf)
	row.Reposts = int64(j.Reposts)
	tx.unindexed[j.N] = true
	if err := tx.q.PutJob(ctx, row); err != nil {
		return err
	}
	tx.skillCounts[""]++
	if err := tx.q.PutJobCard(ctx, gen.PutJobCardParams{N: j.N, Card: append(cardHead(j, len(content.card)), content.card...)}); err != nil {
		return err
	}
	if err := tx.addRows(ctx, j.N, content.rows); err != nil {
		return err
	}
	return tx.q.PutJobText(ctx, body)
}

// ReplaceJob rewrites a stored job.
func (tx *Tx) ReplaceJob(ctx context.Context, j *job.Job, content *Content) error {
	if err := tx.unindex(ctx, j.N); err != nil {
		return err
	}
	return tx.AddJob(ctx, j, content)
}

// DeleteJob removes a stored job's own rows. Its postings must move to another job or go too.
func (tx *Tx) DeleteJob(ctx context.Context, n int64) error {
	if err := tx.unindex(ctx, n); err != nil {
		return err
	}
	delete(tx.unindexed, n)
	return each(ctx, n, tx.q.DeleteJob, tx.q.DeleteJobCard, tx.q.DeleteJobText)
}

// unindex must run before a job's rows change: FTS5 reads the old values from them.
func (tx *Tx) unindex(ctx context.Context, n int64) error {
	err := tx.Cards(ctx, []int64{n}, func(old *job.Job) {
		tx.skillCounts[""]--
		for _, skill := range old.Facts.Skills {
			tx.skillCounts[skill.Name]--
		}
	})
	if err == nil {
		err = each(ctx, n, tx.q.DeleteJobSkills, tx.q.DeleteJobPlaces, tx.q.DeleteJobRequirements)
	}
	if err != nil || tx.unindexed[n] {
		return err
	}
	return each(ctx, n, tx.q.UnindexJob, tx.q.UnindexJobText, tx.q.UnindexJobGates)
}

// index adds all the transaction's jobs in one statement a table, which is twice as fast as row by row.
func (tx *Tx) index(ctx context.Context) error {
	if len(tx.skillCounts) == 0 {
		return nil
	}
	if err := tx.q.RenewJobStamp(ctx); err != nil {
		return err
	}
	var counts []Count
	for _, name := range slices.Sorted(maps.Keys(tx.skillCounts)) {
		counts = append(counts, Count{name, tx.skillCounts[name]})
	}
	if err := tx.q.AddSkillCounts(ctx, list(counts)); err != nil {
		return err
	}
	ns := list(slices.Sorted(maps.Keys(tx.unindexed)))
	return each(ctx, ns, tx.q.IndexJobs, tx.q.IndexJobTexts, tx.q.IndexJobGates)
}
