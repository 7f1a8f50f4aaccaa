package app

import (
	"context"

	"jobsift/internal/normalize/occupation"
)

// knowledge gives what this store adds to the built-in occupations, as far as it bears on these titles.
func (a *App) knowledge(_ context.Context, _ []string) (*occupation.Knowledge, error) {
	return nil, nil
}
