package store

import (
	"cmp"
	"context"
	"database/sql"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// PutApplication stores an application with exactly the entries that it holds.
func (tx *Tx) PutApplication(ctx context.Context, a *job.Application) error {
	err := cmp.Or(tx.deleteEntries(ctx, a.ID), tx.q.PutApplication(ctx, gen.PutApplicationParams{
		ID: a.ID, PostingN: sql.NullInt64{Int64: a.PostingN, Valid: a.PostingN != 0},
		Title: a.Title, Company: a.Company, Url: text(a.URL), Stage: string(a.Stage), Since: text(a.Since),
		FollowUpOn: text(a.FollowUp), FollowUpChosen: flag(a.FollowUpChosen), LastEntry: int64(a.LastEntry),
	}))
	for i, change := range a.History {
		err = cmp.Or(err, tx.q.AddApplicationStage(ctx, gen.AddApplicationStageParams{
			ApplicationID: a.ID, Position: int64(i + 1), Entry: int64(change.Entry),
			Stage: string(change.Stage), ReachedOn: text(change.On), NoFollowUp: flag(change.NoFollowUp),
		}))
	}
	for i, note := range a.Notes {
		err = cmp.Or(err, tx.q.AddApplicationNote(ctx, gen.AddApplicationNoteParams{
			ApplicationID: a.ID, Position: int64(i + 1), Entry: int64(note.Entry), WrittenOn: text(note.On), Note: note.Text,
		}))
	}
	for _, c := range a.Contacts {
		err = cmp.Or(err, tx.q.AddApplicationContact(ctx, gen.AddApplicationContactParams{
			ApplicationID: a.ID, Entry: int64(c.Entry), Name: c.Name, Role: c.Role, Email: c.Email, Phone: c.Phone,
		}))
	}
	for _, meeting := range a.Interviews {
		err = cmp.Or(err, tx.q.AddApplicationInterview(ctx, gen.AddApplicationInterviewParams{
			ApplicationID: a.ID, Entry: int64(meeting.Entry), StartsAt: meeting.At, Minutes: int64(meeting.Minutes),
			People: meeting.With, Place: meeting.Where,
		}))
	}
	return cmp.Or(err, tx.putAttachments(ctx, a.ID, a.Documents))
}

// putAttachments writes a document's content only once, when the document is new.
func (tx *Tx) putAttachments(ctx context.Context, id string, documents []job.Attachment) (err error) {
	var kept []int
	for i, d := range documents {
		kept = append(kept, d.Entry)
		if d.Content == nil {
			err = cmp.Or(err, tx.q.UpdateApplicationDocument(ctx, gen.UpdateApplicationDocumentParams{
				ApplicationID: id, Entry: int64(d.Entry), Name: d.Name, KeptOn: d.On,
			}))
			continue
		}
		err = cmp.Or(err, tx.q.AddApplicationDocument(ctx, gen.AddApplicationDocumentParams{
			ApplicationID: id, Entry: int64(d.Entry), Name: d.Name, KeptOn: d.On, IsPosting: flag(d.Posting), Content: d.Content,
		}))
		documents[i].Content = nil
	}
	others := gen.DeleteOtherApplicationDocumentsParams{ApplicationID: id, Kept: list(kept)}
	return cmp.Or(err, tx.q.DeleteOtherApplicationDocuments(ctx, others))
}

// deleteEntries removes every entry but the documents.
func (tx *Tx) deleteEntries(ctx context.Context, id string) error {
	return cmp.Or(tx.q.DeleteApplicationStages(ctx, id), tx.q.DeleteApplicationNotes(ctx, id),
		tx.q.DeleteApplicationContacts(ctx, id), tx.q.DeleteApplicationInterviews(ctx, id))
}

// DeleteApplication removes an application with all of its entries.
func (tx *Tx) DeleteApplication(ctx context.Context, id string) error {
	return cmp.Or(tx.deleteEntries(ctx, id), tx.putAttachments(ctx, id, nil), tx.q.DeleteApplication(ctx, id))
}
