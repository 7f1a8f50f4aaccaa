package cli

import (
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/track"
)

func trackContactCommand(s *session) *cobra.Command {
	var contact app.ContactInput
	cmd := &cobra.Command{
		Use: "contact JOB NAME", Short: "Keep a contact with an application", Args: cobra.ExactArgs(2),
		Example: `  jobsift track contact zs7tec5w "Sam Lee" --role recruiter --email sam@example.com`,
		RunE: func(cmd *cobra.Command, args []string) error {
			contact.Name = args[1]
			return run(cmd, s, app.TrackJob, app.TrackInput{JobID: args[0], Contact: &contact}, renderApplication)
		},
	}
	cmd.Flags().StringVar(&contact.Role, "role", "", "their `ROLE`")
	cmd.Flags().StringVar(&contact.Email, "email", "", "their e-mail `ADDRESS`")
	cmd.Flags().StringVar(&contact.Phone, "phone", "", "their phone `NUMBER`")
	return cmd
}

func trackInterviewCommand(s *session) *cobra.Command {
	var interview app.InterviewInput
	cmd := &cobra.Command{
		Use: "interview JOB DAY TIME", Short: "Keep an interview with an application", Args: cobra.MinimumNArgs(2),
		Long: "Keep an interview, at a time in your own zone. An application that was only saved or sent moves to interviewing.",
		Example: `  jobsift track interview zs7tec5w 2026-03-05 14:30 --with "Sam Lee" --where "12 High Street"
  jobsift track interview zs7tec5w tomorrow 9am --minutes 30`,
		RunE: func(cmd *cobra.Command, args []string) error {
			interview.At = strings.Join(args[1:], " ")
			return run(cmd, s, app.TrackJob, app.TrackInput{JobID: args[0], Interview: &interview}, renderApplication)
		},
	}
	cmd.Flags().IntVar(&interview.Minutes, "minutes", 0, "how many `MINUTES` it takes (default: 60)")
	cmd.Flags().StringVar(&interview.With, "with", "", "the `PEOPLE` that you meet")
	cmd.Flags().StringVar(&interview.Where, "where", "", "the `PLACE`: an address or a link")
	return cmd
}

func trackAttachCommand(s *session) *cobra.Command {
	var in app.TrackInput
	cmd := &cobra.Command{
		Use: "attach JOB FILE", Short: "Keep a copy of a document as you sent it", Args: cobra.ExactArgs(2),
		Example: "  jobsift track attach zs7tec5w resume.pdf",
	}
	posting := cmd.Flags().Bool("posting", false, "the file is the posting's text, for a job that is not in the store")
	cmd.Flags().StringVar(&in.On, "on", "", "the `DAY` that it was sent (default: today)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := s.upload(args[1])
		if err != nil {
			return err
		}
		in.JobID = args[0]
		in.Document = &app.DocumentInput{Name: file.Name}
		if *posting {
			in.Document.Name = track.PostingName
		}
		if in.Document.Content, err = io.ReadAll(io.LimitReader(file.Body, track.MaxDocument+1)); err != nil {
			return err
		}
		return run(cmd, s, app.TrackJob, in, renderApplication)
	}
	return cmd
}

func trackDocumentCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "document JOB NUMBER", Short: "Read or save a kept document, such as the posting as it was", Args: cobra.ExactArgs(2),
		Example: "  jobsift track document zs7tec5w 2\n  jobsift track document zs7tec5w 3 -o as-sent.pdf",
	}
	output := s.outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		entry, err := entryNumber(args[1:])
		if err != nil {
			return err
		}
		out, err := call(cmd.Context(), s, app.GetApplicationDocument, app.EntryRef{JobID: args[0], Entry: entry})
		switch {
		case err != nil:
			return err
		case output.path != "":
			if err := output.write(out.Content); err != nil {
				return err
			}
			return show(s, out, func(v *view, out app.KeptDocument) { v.linef("%s written to %s", out.Name, output.path) })
		case out.Text == "" && !s.json:
			return usagef("%s is not plain text: save it with -o FILE", out.Name)
		}
		return show(s, out, renderKeptDocument)
	}
	return cmd
}

func trackEditCommand(s *session) *cobra.Command {
	var in app.EditApplicationInput
	cmd := &cobra.Command{
		Use: "edit JOB [NUMBER]", Short: "Correct an application, or one of its numbered entries", Args: cobra.RangeArgs(1, 2),
		Long: "Correct an application's title, company or link. With a number from `jobsift track JOB`, correct that history line,\n" +
			"note, contact, interview or document. Only what you give changes.",
		Example: `  jobsift track edit zs7tec5w --company "Northwind Health"
  jobsift track edit zs7tec5w 1 --on 2026-03-02
  jobsift track edit zs7tec5w 4 --at "2026-03-06 10:00"`,
	}
	texts := []struct {
		name, usage string
		into        **string
	}{
		{"title", "the job's `TITLE`", &in.Title},
		{"company", "the job's `COMPANY`", &in.Company},
		{"url", "the job's `LINK`", &in.URL},
		{"stage", "a history line's `STAGE`", &in.Stage},
		{"on", "the `DAY` of a history line, a note or a document", &in.On},
		{"note", "a note's `TEXT`", &in.Note},
		{"name", "a contact's or a document's `NAME`", &in.Name},
		{"role", "a contact's `ROLE`", &in.Role},
		{"email", "a contact's e-mail `ADDRESS`", &in.Email},
		{"phone", "a contact's phone `NUMBER`", &in.Phone},
		{"at", "an interview's day and `TIME`", &in.At},
		{"with", "an interview's `PEOPLE`", &in.With},
		{"where", "an interview's `PLACE`", &in.Where},
	}
	values := map[string]*string{}
	for _, text := range texts {
		values[text.name] = cmd.Flags().String(text.name, "", text.usage)
	}
	minutes := cmd.Flags().Int("minutes", 0, "an interview's length in `MINUTES`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in.JobID = args[0]
		if in.Entry, err = entryNumber(args[1:]); err != nil {
			return err
		}
		for _, text := range texts {
			if cmd.Flags().Changed(text.name) {
				*text.into = values[text.name]
			}
		}
		if cmd.Flags().Changed("minutes") {
			in.Minutes = minutes
		}
		return run(cmd, s, app.EditApplication, in, renderApplication)
	}
	return cmd
}

func trackRemoveCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "remove JOB [NUMBER]", Short: "Remove an application, or one of its numbered entries", Args: cobra.RangeArgs(1, 2),
		Long: "Remove an application with all that is kept with it. With a number from `jobsift track JOB`, remove only that entry.\n" +
			"Removing the last history line undoes that move.",
		RunE: func(cmd *cobra.Command, args []string) error {
			entry, err := entryNumber(args[1:])
			if err != nil {
				return err
			}
			if entry != 0 {
				return run(cmd, s, app.EditApplication, app.EditApplicationInput{JobID: args[0], Entry: entry, Remove: true}, renderApplication)
			}
			return run(cmd, s, app.ForgetApplication, app.ForgetInput{JobID: args[0]}, func(v *view, out app.TrackOutput) {
				v.linef("No longer tracked: %s", dotted(out.Application.Title, out.Application.Company))
			})
		},
	}
}

// entryNumber reads the first of the arguments; 0 if there is none.
func entryNumber(args []string) (int, error) {
	if len(args) == 0 {
		return 0, nil
	}
	n, err := strconv.Atoi(args[0])
	if err != nil || n < 1 {
		return 0, usagef("%q is not the number of an entry: `jobsift track JOB` shows them", args[0])
	}
	return n, nil
}
