package pages

import (
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
)

type careerPage struct {
	Person   person
	Sections []careerSection
	Doubts   []message.Message
}

var careerView = newView[careerPage]("career.html")

func showCareer(v *visit, p person) error {
	page := careerPage{Person: p}
	if p.Profile.Career == nil {
		return careerView.render(v, "Your resume", page)
	}
	out, err := call(v, app.GetCareer, app.ProfileName{Name: p.Name})
	if err != nil {
		return err
	}
	page.Sections = sectionsOf(&out.Career)
	page.Doubts = out.Doubts
	return careerView.render(v, "Your resume", page)
}

// correctCareer changes, adds or removes one entry of the career as it is stored now.
func correctCareer(v *visit, p person) error {
	out, err := call(v, app.GetCareer, app.ProfileName{Name: p.Name})
	if err != nil {
		return err
	}
	sections := sectionsOf(&out.Career)
	at := slices.IndexFunc(sections, func(s careerSection) bool { return s.Name == v.r.PathValue("section") })
	if at < 0 {
		return noSuchPage()
	}
	if err := sections[at].apply(v); err != nil {
		return err
	}
	saved, err := call(v, app.SaveCareer, app.SaveCareerInput{Name: p.Name, Career: out.Career})
	if err != nil {
		return err
	}
	if len(saved.Changes) > 0 {
		v.say("Saved. Your profile has followed the change.")
	} else {
		v.say("Saved.")
	}
	return v.redirect("/app/profile/resume")
}

func (s careerSection) apply(v *visit) error {
	entry := s.Blank
	if key := v.field("entry"); key != "" {
		at := slices.IndexFunc(s.Entries, func(e careerEntry) bool { return e.Key() == key })
		if at < 0 {
			return job.Errorf(job.CheckFailed, "this part of the resume has changed since the page showed it").
				WithHint("Make your correction again below.")
		}
		entry = s.Entries[at]
	}
	if v.checked("remove") && entry.Removable() {
		entry.remove()
		return nil
	}
	changed := false
	for _, field := range entry.Fields {
		if v.changed(field.Name) {
			field.set(v.field(field.Name))
			changed = true
		}
	}
	if v.field("entry") != "" {
		return nil
	}
	if !changed {
		return job.Errorf(job.InvalidArgument, "there is nothing to add").WithHint("Fill in a field first.")
	}
	s.keepBlank()
	return nil
}

func exportCareer(v *visit, p person) error {
	out, err := call(v, app.ExportCareer, app.ProfileName{Name: p.Name})
	if err != nil {
		return err
	}
	return v.download("resume-"+out.Name+".json", "application/json", strings.NewReader(out.Content))
}

func forgetCareer(v *visit, p person) error {
	return start(v, "Forgetting your resume", app.ForgetCareer, app.ProfileName{Name: p.Name},
		func(v *visit, out app.ForgottenCareer, err error) error {
			if err != nil {
				return stopped(v, err, "/app/profile/resume")
			}
			v.say("Your resume is erased, with your name and contact details. The profile stays.")
			v.warnAll(out.Notes)
			return v.redirect("/app/profile/resume")
		})
}
