package pages

import (
	"context"
	"path"
	"slices"
	"strings"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/screen"
)

// screeningTask opens the title of every task of these pages, so that forgetting a person can find them.
const screeningTask = "Screening: "

var screenPeopleView = newView[peoplePage]("screen_people.html", screenFormats)

type peoplePage struct {
	recruiter.ResumesOutput
	// Forgot is set just after someone was forgotten, to name the copies that remain.
	Forgot recruiter.ForgetResumeOutput
}

func showScreenedPeople(v *visit) error { return peoplePage{}.render(v) }

func (page peoplePage) render(v *visit) (err error) {
	if page.ResumesOutput, err = call(v, recruiter.ListResumes, struct{}{}); err != nil {
		return err
	}
	return screenPeopleView.render(v, "People", page)
}

// forgetScreenedPerson waits for the store's file to be rebuilt. A task would keep the person's name for later.
func forgetScreenedPerson(v *visit) error {
	in := recruiter.ForgetResumeInput{Person: v.field("person"), All: v.checked("all")}
	out, err := recruiter.ForgetResume.Call(context.WithoutCancel(v.context()), v.App, v.caller(), in)
	if err != nil {
		v.refuse(err)
		return peoplePage{}.render(v)
	}
	v.forgetInMemory(out, in.All)
	if len(out.IDs) == 0 && !in.All {
		v.say("Deleted the file.")
	} else {
		v.say("Forgot %s, with every decision, note and cached answer.", plural(len(out.Forgotten), "candidate"))
	}
	for _, warning := range out.Warnings {
		v.warn("%s", warning)
	}
	if len(out.FilesLeft)+len(out.CopiesLeft) > 0 {
		return peoplePage{Forgot: out}.render(v)
	}
	return v.redirect("/app/screen/people")
}

// forgetInMemory drops what the server remembers of forgotten people: the outcomes of screening tasks,
// and the messages in the console's traffic that hold their ids, names or files.
func (v *visit) forgetInMemory(forgot recruiter.ForgetResumeOutput, everyone bool) {
	v.tasks.mu.Lock()
	v.tasks.list = slices.DeleteFunc(v.tasks.list, func(t *task) bool { return t.Finished && strings.HasPrefix(t.Title, screeningTask) })
	v.tasks.mu.Unlock()
	if v.Console == nil {
		return
	}
	var marks []string
	for _, id := range forgot.IDs {
		marks = append(marks, screen.Alias(id), id)
	}
	for _, person := range forgot.Forgotten {
		marks = append(marks, person.Name)
		for _, file := range person.Files {
			marks = append(marks, path.Base(file))
		}
	}
	traffic := &v.Console.traffic
	traffic.mu.Lock()
	defer traffic.mu.Unlock()
	traffic.messages = slices.DeleteFunc(traffic.messages, func(m loggedMessage) bool {
		return everyone || slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(m.Text, mark) })
	})
}
