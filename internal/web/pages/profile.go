package pages

import (
	"cmp"
	"net/url"
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

type profilePage struct {
	Person person
	Form   url.Values
	// Fresh marks a profile that is not stored yet, and First the only one.
	Fresh, First           bool
	Levels, Periods, Types []choice
}

var profileView = newView[profilePage]("profile.html")

func renderProfile(v *visit, p person, form url.Values) error {
	return profileView.render(v, "Profile", profilePage{
		Person: p, Form: form, Fresh: form.Get("fresh") != "" || p.Name == "", First: p.Name == "",
		Levels: choices(job.Levels, form.Get("seniority")), Periods: choices(job.Periods, form.Get("period")),
		Types: choices(job.EmploymentTypes, form["employment_types"]...),
	})
}

func showProfile(v *visit) error {
	p, err := v.person()
	if err != nil {
		return err
	}
	return renderProfile(v, p, formOf(p.Name, p.Profile))
}

func newProfile(v *visit) error {
	p, err := v.person()
	if err != nil {
		return err
	}
	return renderProfile(v, p, url.Values{"fresh": {"1"}})
}

// readResume fills the form from a resume, and stores nothing.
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
	var read app.SavedProfile
	if in.File == nil && in.ResumeText == "" {
		err = job.Errorf(job.InvalidArgument, "no resume was given").WithHint("Choose a file, or paste the text.")
	} else {
		read, err = call(v, app.SaveProfile, in)
	}
	form := formOf(p.Name, read.Profile)
	switch {
	case err != nil && p.Name == "":
		v.refuse(err)
		return showStart(v)
	case err != nil:
		v.refuse(err)
		form = formOf(p.Name, p.Profile)
	default:
		v.say("This is what the resume says. Correct it and add your wishes; nothing is stored until you save.")
	}
	if v.checked("fresh") {
		form.Set("fresh", "1")
		form.Del("name")
	}
	p.Here = "/app/profile"
	return renderProfile(v, p, form)
}

func saveProfile(v *visit) error {
	p, err := v.person()
	if err != nil {
		return err
	}
	name := cmp.Or(v.field("name"), job.DefaultProfile)
	fields, err := profileOf(v)
	if v.checked("fresh") && slices.Contains(p.Names, name) {
		err = job.Errorf(job.InvalidArgument, "a profile named %q is stored already", name).WithHint("Give this one another name.")
	}
	var saved app.SavedProfile
	if err == nil {
		saved, err = call(v, app.SaveProfile, app.SaveProfileInput{Name: name, Profile: &fields, Replace: true})
	}
	if err != nil {
		v.refuse(err)
		return renderProfile(v, p, v.r.Form)
	}
	v.setCookie(profileCookie, saved.Name, yearSeconds)
	v.say("The profile is saved.")
	for _, warning := range saved.Warnings {
		v.warn("%s", warning)
	}
	return home(v)
}

func removeProfile(v *visit) error {
	removed, err := call(v, app.RemoveProfile, app.ProfileName{Name: v.field("name")})
	if err != nil {
		return err
	}
	v.say("The profile “%s” is removed. Its labels are kept for a later one of that name.", removed.Name)
	return v.redirect("/app/profile")
}
