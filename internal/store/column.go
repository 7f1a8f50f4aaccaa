package store

import (
	"database/sql"
	"encoding/json"
	"time"

	"jobsift/internal/job"
)

// text stores "" as NULL.
func text[S ~string](s S) sql.NullString { return sql.NullString{String: string(s), Valid: s != ""} }

// stamp stores the zero time as NULL.
func stamp(t time.Time) sql.NullString { return text(job.Stamp(t)) }

// number stores nil as NULL.
func number(value *float64) sql.NullFloat64 {
	if value == nil {
		return sql.NullFloat64{}
	}
	return sql.NullFloat64{Float64: *value, Valid: true}
}

// optional reverses number.
func optional(value sql.NullFloat64) *float64 {
	if !value.Valid {
		return nil
	}
	return &value.Float64
}

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// list writes values as a JSON array, for json_each. sqlc.slice binds wrongly when another parameter follows it.
func list[T any](values []T) string {
	encoded, err := json.Marshal(values)
	if err != nil || values == nil {
		return "[]"
	}
	return string(encoded)
}
