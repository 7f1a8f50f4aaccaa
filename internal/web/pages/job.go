package pages

import (
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/source"
	"jobsift/internal/track"
)

type jobPage struct {
	app.Details
	Tabs  jobTabs
	Marks marks
	// Verdict is nil without a profile.
	Verdict   *match.Judgement
	HasResume bool
	// Pasted says that the person pasted it, and so may correct it.
	Pasted      bool
	Application applicationForm
	Skills      []skillGroup
	Blocks      []block
}

type skillGroup struct {
	Heading string
	Names   []string
}

var jobView = newView[jobPage]("job.html")

func showJob(v *visit) error {
	found, err := call(v, app.GetJobDetails, app.DetailsInput{JobIDs: []string{v.r.PathValue("id")}})
	if err != nil {
		return err
	}
	p, err := v.person()
	if err != nil {
		return err
	}
	details := found.Jobs[0]
	here := "/app/jobs/" + details.ID
	page := jobPage{
		Details: details, Skills: skillGroups(details.Facts.Skills), Blocks: blocksOf(details.Description),
		Tabs: jobTabs{details.ID, "job"}, Marks: marks{JobID: details.ID, Profile: p.Name, Back: here}, HasResume: p.Profile.Career != nil,
		Pasted: slices.ContainsFunc(details.Links, func(l job.Link) bool { return l.Source == source.PastedSource }),
	}
	if p.Name != "" {
		explained, err := call(v, app.ExplainMatch, app.ExplainInput{JobID: details.ID, ProfileRef: p.ref()})
		if err != nil {
			return err
		}
		grades, err := gradesOf(v, p)
		if err != nil {
			return err
		}
		page.Verdict = &explained.Judgement
		page.Marks.Label = gradeWord(grades[details.ID])
	}
	application, err := applicationTo(v, details.ID)
	if err != nil && !job.HasCode(err, job.NotFound) {
		return err
	}
	page.Application = formFor(application, details.ID, here+"#application")
	return jobView.render(v, details.Title, page)
}

func skillGroups(skills []job.Skill) (groups []skillGroup) {
	for _, kind := range []struct {
		need    job.Need
		heading string
	}{{job.Required, "Requires"}, {job.Preferred, "Prefers"}, {"", "Mentions"}} {
		group := skillGroup{Heading: kind.heading}
		for _, skill := range skills {
			if skill.Need == kind.need {
				group.Names = append(group.Names, skill.Name)
			}
		}
		if len(group.Names) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func correctPosting(v *visit) (err error) {
	in := app.CorrectInput{JobID: v.r.PathValue("id")}
	fields := map[string]*string{"title": &in.Title, "company": &in.Company, "location": &in.Location, "url": &in.URL, "text": &in.Text}
	for name, field := range fields {
		if v.changed(name) {
			*field = v.field(name)
		}
	}
	if in.URL, err = track.TypedLink(in.URL); err != nil {
		return err
	}
	out, err := call(v, app.CorrectPosting, in)
	if err != nil {
		return err
	}
	v.say("The posting is corrected.")
	return v.redirect("/app/jobs/" + out.ID)
}

func removePosting(v *visit) error {
	out, err := call(v, app.RemovePosting, app.RemovePostingInput{JobID: v.r.PathValue("id")})
	if err != nil {
		return err
	}
	v.say("“%s” is removed.", out.Title)
	return v.redirect("/app/search")
}

func mergeJob(v *visit) error {
	out, err := call(v, app.MergeJobs, app.MergeInput{JobIDs: []string{v.r.PathValue("id"), v.field("other")}})
	if err != nil {
		return err
	}
	v.say("They are one job now.")
	return v.redirect("/app/jobs/" + out.Jobs[0].ID)
}

func unmergeJob(v *visit) error {
	out, err := call(v, app.UnmergeJob, app.UnmergeInput{JobID: v.r.PathValue("id")})
	if err != nil {
		return err
	}
	v.say("They are separate jobs now, and will not be joined again.")
	return v.redirect("/app/jobs/" + out.Jobs[0].ID)
}
