package recruiter

import (
	"context"
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/screen"
	"jobsift/internal/store"
)

// ForgetResumeInput names whom to forget: one person or one unreadable file, exactly, or everyone.
type ForgetResumeInput struct {
	Person string `json:"person,omitempty"`
	All    bool   `json:"all,omitempty"`
}

// ForgetResumeOutput says what is gone, and names every copy that remains.
type ForgetResumeOutput struct {
	Forgotten []StoredPerson `json:"forgotten"`
	// Cached counts the model answers and embeddings that went; Reviews, those that the people were taken out of.
	Cached  int `json:"cached_answers"`
	Reviews int `json:"reviews"`
	// Logs are the decision logs that they were taken out of.
	Logs []string `json:"logs_changed"`
	// FilesLeft are their original files on disk, which are not jobsift's to delete.
	FilesLeft []string `json:"files_left"`
	// CopiesLeft are the backups that hold them, and the decision logs that could not be changed.
	CopiesLeft []string          `json:"copies_left"`
	Warnings   []message.Message `json:"warnings"`
	// IDs are those of all the resumes that went.
	IDs []string `json:"-"`
}

// ForgetResume removes a person from the store's file, beyond recovery.
var ForgetResume = app.Define(app.Spec{
	Name: "forget_resume", Title: "Forget a person", Writes: true, Destructive: true,
	Description: "Removes a person's text, uploads, embeddings, cached answers, decisions and notes from the store's file " +
		"and from decision logs, and names the backups that still hold them.",
}, forgetResume)

func forgetResume(a *app.App, ctx context.Context, in ForgetResumeInput) (out ForgetResumeOutput, err error) {
	if in.All == (in.Person != "") {
		return out, job.Errorf(job.InvalidArgument, "name one person, or all").WithHint("See %s.", message.Do("list_resumes"))
	}
	everyone, err := screen.Everyone(ctx, a.Store)
	if err != nil {
		return out, err
	}
	subjects, err := subjectsToForget(ctx, a, everyone, in)
	if job.HasCode(err, job.NotFound) {
		// Someone who left without a trace in any table may still lie in the file's free pages.
		_ = a.Store.Scrub(ctx)
	}
	if err != nil {
		return out, err
	}
	forgetting := screen.NewForgetting(everyone, subjects, in.All)
	// The logs come first: should this be interrupted, the store still knows whom to look for.
	if out.Logs, out.CopiesLeft, err = forgetting.FromLogs(ctx, &a.Store.Reader); err != nil {
		return out, err
	}
	if err := a.Store.Write(ctx, func(tx *store.Tx) error { return forgetting.FromStore(ctx, tx) }); err != nil {
		return out, err
	}
	if err := a.Store.Scrub(ctx); err != nil {
		out.Warnings = append(out.Warnings, message.New("%s. They are deleted, but their bytes may remain in the file "+
			"until you forget them again.", job.AsError(err)))
	}
	for _, file := range forgetting.UnreadNamesakes(everyone) {
		out.Warnings = append(out.Warnings, message.New("%s could not be read, and may be theirs too.", file))
	}
	for _, subject := range subjects {
		out.Forgotten = append(out.Forgotten, forgottenPerson(subject))
		out.IDs = append(out.IDs, subject.IDs...)
	}
	out.Cached = forgetting.Cached
	out.Reviews = forgetting.Reviews
	out.FilesLeft = forgetting.Originals()
	backups, err := forgetting.Backups(ctx, a.Store)
	out.CopiesLeft = slices.Concat(out.CopiesLeft, backups)
	return out, err
}

func subjectsToForget(ctx context.Context, a *app.App, everyone *screen.Pool, in ForgetResumeInput) (subjects []screen.Subject, err error) {
	if !in.All {
		subject, err := screen.FindSubject(ctx, a.Store, everyone, in.Person)
		return []screen.Subject{subject}, err
	}
	for _, person := range everyone.People {
		subjects = append(subjects, screen.SubjectOf(person))
	}
	return subjects, nil
}

func forgottenPerson(subject screen.Subject) StoredPerson {
	forgotten := storedPerson("", subject.Name, subject.Files)
	if len(subject.IDs) > 0 {
		forgotten.ID = subject.IDs[0]
	}
	return forgotten
}
