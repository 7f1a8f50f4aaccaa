package pages

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

type profilePage struct {
	Person person
	Form   url.Values
	// Fresh marks a profile that is not stored yet, and First the only one.
	Fresh, First                          bool
	Levels, Periods, Types, Shifts, Units []choice
}

var profileView = newView[profilePage]("profile.html")

// renderProfile shows the stored profile or, for a fresh one, an empty form.
func renderProfile(v *visit, p person, fresh bool) error {
	form := formOf(p.Profile)
	v.page = "/app/profile"
	if fresh {
		form = formOf(job.Profile{})
		v.page = "/app/profile/new"
	}
	p.Here = "/app/profile"
	return profileView.render(v, "Profile", profilePage{
		Person: p, Form: form, Fresh: fresh || p.Name == "", First: p.Name == "",
		Levels: choices(job.Levels, form.Get("seniority")), Periods: choices(job.Periods, form.Get("period")),
		Types: choices(job.EmploymentTypes, form["employment_types"]...), Shifts: choices(job.Shifts, form["shifts"]...),
		Units: choices([]string{"km", "miles"}, form.Get("radius_unit")),
	})
}

func showProfile(v *visit) error {
	p, err := v.person()
	if err != nil {
		return err
	}
	return renderProfile(v, p, false)
}

func newProfile(v *visit) error {
	p, err := v.person()
	if err != nil {
		return err
	}
	return renderProfile(v, p, p.Name != "")
}

// readResume fills the form from a resume, around what the person has typed into it, and stores nothing.
func readResume(v *visit) error {
	p, err := v.person()
	if err != nil {
		return err
	}
	in := app.SaveProfileInput{Name: p.Name, ResumeText: v.field("resume_text"), Preview: true}
	if v.checked("fresh") {
		// A name that is not stored keeps the other profiles' wishes out of the preview.
		in.Name = app.NewID()
	}
	if in.File, err = v.upload("resume"); err != nil {
		return err
	}
	if in.File == nil && in.ResumeText == "" {
		return job.Errorf(job.InvalidArgument, "no resume was given").WithHint("Choose a file, or paste the text.")
	}
	read, err := call(v, app.SaveProfile, in)
	if err != nil {
		return err
	}
	values := formOf(read.Profile)
	for name, typed := range v.sent.changes() {
		if name == "resume_text" {
			continue
		}
		if separator, isList := listFields[name]; isList {
			typed = []string{joinNew(separator, v.items(name, separator+"\n"), values.Get(name))}
		}
		values[name] = typed
	}
	// A box that the resume leaves unticked must not keep the stored profile's tick.
	for name := range formOf(p.Profile) {
		if !values.Has(name) {
			values[name] = nil
		}
	}
	values.Set(careerField, encodeCareer(read.Profile.Career))
	v.draft = &draft{form: "profile", values: values}
	v.say("This is what the resume says. Correct it and add your wishes; nothing is stored until you save.")
	v.warnAll(read.Warnings)
	return renderProfile(v, p, v.checked("fresh"))
}

// joinNew writes the typed items of a list, and after them those that the resume adds.
func joinNew(separator string, typed []string, read string) string {
	for item := range strings.SplitSeq(read, separator) {
		item = strings.TrimSpace(item)
		if item != "" && !slices.ContainsFunc(typed, func(known string) bool { return strings.EqualFold(known, item) }) {
			typed = append(typed, item)
		}
	}
	return joinItems(separator, typed)
}

// saveProfile lays the changed fields over the profile as it is stored now.
func saveProfile(v *visit) error {
	p, err := v.person()
	if err != nil {
		return err
	}
	name := cmp.Or(p.Name, job.DefaultProfile)
	form := formOf(p.Profile)
	if v.checked("fresh") {
		name = cmp.Or(v.field("name"), job.DefaultProfile)
		form = formOf(job.Profile{})
		if slices.Contains(p.Names, name) {
			return job.Errorf(job.InvalidArgument, "a profile named %q is stored already", name).WithHint("Give this one another name.")
		}
	}
	maps.Copy(form, v.sent.changes())
	v.r.Form = form
	fields, err := profileOf(v)
	if err != nil {
		return err
	}
	// A line that is stored, or that a resume gave, has been read before.
	known := p.Profile
	if fields.Career != nil {
		for _, role := range fields.Career.Roles {
			known.TargetTitles = append(known.TargetTitles, role.Title)
		}
	}
	fields.TargetTitles = v.splitLines(fields.TargetTitles, known.TargetTitles, splitTitles)
	fields.ExcludeTitles = v.splitLines(fields.ExcludeTitles, known.ExcludeTitles, splitAlways)
	fields.ExcludeCompanies = v.splitLines(fields.ExcludeCompanies, known.ExcludeCompanies, splitCompanies)
	saved, err := call(v, app.SaveProfile, app.SaveProfileInput{Name: name, Profile: &fields, Replace: true})
	if err != nil {
		return err
	}
	v.setCookie(profileCookie, saved.Name, yearSeconds)
	v.say("The profile is saved.")
	v.warnAll(saved.Warnings)
	return toFirstJobsOr(v, "/app/shortlist")
}

func removeProfile(v *visit) error {
	removed, err := call(v, app.RemoveProfile, app.ProfileName{Name: v.field("name")})
	if err != nil {
		return err
	}
	v.say("The profile “%s” is removed. Its marks are kept for a later one of that name.", removed.Name)
	return v.redirect("/app/profile")
}
