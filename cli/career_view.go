package cli

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

func renderCareer(v *view, out app.CareerOutput) {
	c := out.Career
	who := c.Identity
	v.heading("Career of the profile " + out.Name)
	v.fields(
		[2]string{"Name", dotted(who.Name, who.Letters)},
		[2]string{"Contacts", dotted(slices.Concat(who.Emails, who.Phones, who.Links)...)},
		[2]string{"Address", cmp.Or(who.Address, who.Place)},
		[2]string{"Personal", dotted(who.Details...)},
		[2]string{"Headline", c.Headline},
		[2]string{"Objective", strings.ReplaceAll(c.Objective, "\n", " ")},
		[2]string{"Summary", strings.ReplaceAll(c.Summary, "\n", " ")},
	)
	section := func(heading string, entries int) {
		if entries > 0 {
			v.heading(heading)
		}
	}
	entry := func(bullets []string, parts ...string) {
		v.wrap("", dotted(parts...))
		for _, bullet := range bullets {
			v.wrap("  - ", bullet)
		}
	}
	section("Roles", len(c.Roles))
	for _, role := range c.Roles {
		entry(role.Bullets, role.Title, role.Detail, role.Employer, role.Place, datesAsRead(role.Dates), unlessMain(role.Kind))
	}
	section("Education", len(c.Education))
	for _, e := range c.Education {
		entry(e.Bullets, e.Title, e.School, e.Place, datesAsRead(e.Dates), string(e.Degree), textIf(e.Unfinished, "unfinished"))
	}
	section("Licences", len(c.Licences))
	for _, licence := range c.Licences {

		entry(nil, licence.Text, prefixed("read as ", list(licence.Names)),
			prefixed("issued in ", licence.Region), textIf(licence.NotHeld, "not held"))
	}
	section("Languages", len(c.Languages))
	for _, spoken := range c.Languages {
		entry(nil, cmp.Or(spoken.Name, spoken.Text), string(spoken.Level))
	}
	section("Skills", len(c.Skills))
	for _, group := range c.Skills {
		entry(nil, textIf(group.Label != "", group.Label+": ")+list(group.Items))
	}
	section("Projects", len(c.Projects))
	for _, project := range c.Projects {
		entry(project.Bullets, project.Name, datesAsRead(project.Dates))
	}
	for _, other := range slices.Concat(c.Other, who.Sections) {
		section(cmp.Or(other.Heading, "Other"), len(other.Lines))
		for _, line := range other.Lines {
			entry(nil, line)
		}
	}
	for _, doubt := range out.Doubts {
		v.notef("%s", doubt)
	}
}

// renderRoles shows at a glance how the jobs of a resume were read.
func renderRoles(v *view, roles []job.Role) {
	var rows [][]string
	for _, role := range roles {
		rows = append(rows, []string{datesAsRead(role.Dates), role.Title, role.Employer, string(role.Kind)})
	}
	v.table([]string{"WHEN", "ROLE", "EMPLOYER", "KIND"}, rows)
}

func datesAsRead(dates job.Dates) string {
	dates.Text = ""
	return dates.String() + textIf(dates.Current, " now") + textIf(dates.Seasonal, ", seasons")
}

func unlessMain(kind job.RoleKind) string { return textIf(kind != job.RoleMain, string(kind)) }

func renderSavedCareer(v *view, out app.SavedProfile) {
	v.notef("The career is stored, and the profile follows it.")
	renderSavedProfile(v, out)
}

func renderForgottenCareer(v *view, out app.ForgottenCareer) {
	if out.HadCareer {
		v.linef("Erased the career of the profile %s. The profile stays.", out.Name)
	} else {
		v.linef("No career was kept with the profile %s.", out.Name)
	}
	if out.ModelAnswers > 0 {
		v.linef("Erased the cached answers of models (%d).", out.ModelAnswers)
	}
	for _, note := range out.Notes {
		v.notef("%s", note)
	}
}
