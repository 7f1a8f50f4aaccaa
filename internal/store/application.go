package store

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Applications gives every application with its entries, the latest to change stage first. Documents come without content.
func (r *Reader) Applications(ctx context.Context) ([]*job.Application, error) {
	rows, err := r.q.Applications(ctx)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	all := make([]*job.Application, len(rows))
	byID := make(applicationsByID, len(rows))
	for i, row := range rows {
		all[i] = &job.Application{
			ID: row.ID, JobID: row.JobID.String, Title: row.Title, Company: row.Company, URL: row.Url.String,
			Stage: job.ApplicationStage(row.Stage), Since: row.Since.String,
			FollowUp: row.FollowUpOn.String, FollowUpChosen: row.FollowUpChosen != 0, LastEntry: int(row.LastEntry),
			JobClosed: row.JobClosedAt.Valid, PostingN: row.PostingN.Int64, JobN: row.JobN.Int64,
		}
		byID[row.ID] = all[i]
	}
	readers := []func(context.Context, applicationsByID) error{
		r.readHistories, r.readNotes, r.readContacts, r.readInterviews, r.readAttachments,
	}
	for _, read := range readers {
		if err := read(ctx, byID); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// applicationsByID may lack an application that another process added between two queries.
type applicationsByID map[string]*job.Application

func (r *Reader) readHistories(ctx context.Context, byID applicationsByID) error {
	rows, err := r.q.ApplicationHistories(ctx)
	for _, row := range rows {
		if a := byID[row.ApplicationID]; a != nil {
			a.History = append(a.History, job.StageChange{
				Entry: int(row.Entry), Stage: job.ApplicationStage(row.Stage), On: row.ReachedOn.String, NoFollowUp: row.NoFollowUp != 0,
			})
		}
	}
	return err
}

func (r *Reader) readNotes(ctx context.Context, byID applicationsByID) error {
	rows, err := r.q.ApplicationNotes(ctx)
	for _, row := range rows {
		if a := byID[row.ApplicationID]; a != nil {
			a.Notes = append(a.Notes, job.Note{Entry: int(row.Entry), On: row.WrittenOn.String, Text: row.Note})
		}
	}
	return err
}

func (r *Reader) readContacts(ctx context.Context, byID applicationsByID) error {
	rows, err := r.q.ApplicationContacts(ctx)
	for _, row := range rows {
		if a := byID[row.ApplicationID]; a != nil {
			a.Contacts = append(a.Contacts, job.Contact{
				Entry: int(row.Entry), Name: row.Name, Role: row.Role, Email: row.Email, Phone: row.Phone,
			})
		}
	}
	return err
}

func (r *Reader) readInterviews(ctx context.Context, byID applicationsByID) error {
	rows, err := r.q.ApplicationInterviews(ctx)
	for _, row := range rows {
		if a := byID[row.ApplicationID]; a != nil {
			a.Interviews = append(a.Interviews, job.Interview{
				Entry: int(row.Entry), At: row.StartsAt, Minutes: int(row.Minutes), With: row.People, Where: row.Place,
			})
		}
	}
	return err
}

func (r *Reader) readAttachments(ctx context.Context, byID applicationsByID) error {
	rows, err := r.q.ApplicationDocuments(ctx)
	for _, row := range rows {
		if a := byID[row.ApplicationID]; a != nil {
			a.Documents = append(a.Documents, job.Attachment{
				Entry: int(row.Entry), Name: row.Name, On: row.KeptOn, Bytes: int(row.Bytes), Posting: row.IsPosting != 0,
			})
		}
	}
	return err
}

// AttachmentContent gives the bytes of a document that is kept with an application.
func (r *Reader) AttachmentContent(ctx context.Context, applicationID string, entry int) ([]byte, error) {
	return r.q.ApplicationDocumentContent(ctx, gen.ApplicationDocumentContentParams{ApplicationID: applicationID, Entry: int64(entry)})
}

// JobsByLink gives, for each of these links, the row numbers of the jobs that have a posting with it.
func (r *Reader) JobsByLink(ctx context.Context, urls []string) (map[string][]int64, error) {
	rows, err := r.q.PostingsByLink(ctx, list(urls))
	found := make(map[string][]int64, len(rows))
	for _, row := range rows {
		found[row.Url.String] = append(found[row.Url.String], row.JobN)
	}
	return found, err
}

// JobsOfEmployer gives the jobs whose role key starts with an employer's key. Only their ids, titles, companies and
// times of posting and closing are set.
func (r *Reader) JobsOfEmployer(ctx context.Context, employerKey string) ([]*job.Job, error) {
	// "}" is the character after the "|" that ends the employer's part of a role key.
	rows, err := r.q.JobsInRoleKeyRange(ctx, gen.JobsInRoleKeyRangeParams{Low: employerKey + "|", High: employerKey + "}"})
	jobs := make([]*job.Job, len(rows))
	for i, row := range rows {
		jobs[i] = &job.Job{
			N: row.N, ID: row.ID, Title: row.Title, Company: row.Company,
			PostedAt: job.Unstamp(row.PostedAt.String), ClosedAt: job.Unstamp(row.ClosedAt.String),
		}
	}
	return jobs, err
}
