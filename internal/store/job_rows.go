package store

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// jobRows are a job's skills, places and requirements, as rows that lack only the job's number.
type jobRows struct {
	skills       []gen.AddJobSkillParams
	places       []gen.AddJobPlaceParams
	requirements []gen.AddJobRequirementParams
}

func rowsOf(j *job.Job) jobRows {
	var rows jobRows
	for _, skill := range j.Facts.Skills {
		rows.skills = append(rows.skills, gen.AddJobSkillParams{Skill: skill.Name, Need: text(skill.Need)})
	}
	for i, p := range j.Facts.Places {
		rows.places = append(rows.places, gen.AddJobPlaceParams{
			Position: int64(i + 1), Country: text(p.Country), Region: text(p.Region), City: text(p.City), Area: text(p.Area),
			Remote: flag(p.Remote),
		})
	}
	for i, r := range j.Requirements {
		rows.requirements = append(rows.requirements, gen.AddJobRequirementParams{
			Position: int64(i + 1), Text: r.Text, Must: flag(r.Must), Weight: r.Weight, Kind: string(r.Kind()),
			Language: r.Language, Asks: list(r.Asks),
		})
	}
	return rows
}

func (tx *Tx) addRows(ctx context.Context, n int64, rows jobRows) error {
	for _, row := range rows.skills {
		row.N = n
		tx.skillCounts[row.Skill]++
		if err := tx.q.AddJobSkill(ctx, row); err != nil {
			return err
		}
	}
	for _, row := range rows.places {
		row.N = n
		if err := tx.q.AddJobPlace(ctx, row); err != nil {
			return err
		}
	}
	for _, row := range rows.requirements {
		row.N = n
		if err := tx.q.AddJobRequirement(ctx, row); err != nil {
			return err
		}
	}
	return nil
}

// each runs statements that take the same argument, until one fails.
func each[T any](ctx context.Context, argument T, statements ...func(context.Context, T) error) error {
	for _, statement := range statements {
		if err := statement(ctx, argument); err != nil {
			return err
		}
	}
	return nil
}
