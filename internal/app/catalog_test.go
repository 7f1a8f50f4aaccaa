package app_test

import (
	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
)

func init() { app.Lookup = catalog.Lookup }
