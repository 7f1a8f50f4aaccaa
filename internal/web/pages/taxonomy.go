package pages

import (
	"jobsift/internal/app"
	"jobsift/internal/job"
)

func addTaxonomy(v *visit) (err error) {
	var in app.AddTaxonomyInput
	if in.Uploads, err = v.uploads("files"); err != nil {
		return err
	}
	if len(in.Uploads) == 0 {
		return job.Errorf(job.InvalidArgument, "no file was given").WithHint("Choose the download of O*NET or ESCO.")
	}
	return start(v, "Reading job titles", app.AddTaxonomy, in, func(v *visit, out app.AddedTaxonomies, err error) error {
		if err != nil {
			return stopped(v, err, "/app/settings")
		}
		for _, added := range out.Taxonomies {
			v.say("Added %s: %s with %s.", added.Name, plural(added.Occupations, "occupation"), plural(added.Titles, "title"))
		}
		if out.Skipped > 0 {
			v.warn("Left out %s that could not be read.", plural(out.Skipped, "row"))
		}
		return v.redirect("/app/settings")
	})
}

func removeTaxonomy(v *visit) error {
	name := v.field("name")
	return start(v, "Removing job titles", app.RemoveTaxonomy, app.RemoveTaxonomyInput{Name: name}, func(v *visit, _ app.TaxonomyList, err error) error {
		if err != nil {
			return stopped(v, err, "/app/settings")
		}
		v.say("%s is removed.", name)
		return v.redirect("/app/settings")
	})
}
