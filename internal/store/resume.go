package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// ResumeFile is one file of a screened folder. It has a ResumeID or a Problem.
type ResumeFile struct {
	Folder, Path string
	// Source is the listed file, which is Path or the ZIP that holds it; Stamp changes whenever it does.
	Source, Stamp string
	ModifiedAt    string
	ResumeID      string
	Problem       *job.Error
}

// ResumeFiles gives the files that were last seen in a folder, by path; those of every folder for "".
func (r *Reader) ResumeFiles(ctx context.Context, folder string) ([]ResumeFile, error) {
	var rows []gen.ResumeFile
	var err error
	if folder == "" {
		rows, err = r.q.AllResumeFiles(ctx)
	} else {
		rows, err = r.q.ResumeFiles(ctx, folder)
	}
	files := make([]ResumeFile, len(rows))
	for i, row := range rows {
		files[i] = ResumeFile{Folder: row.Folder, Path: row.Path, Source: row.Source, Stamp: row.Stamp, ModifiedAt: row.ModifiedAt, ResumeID: row.ResumeID.String}
		if row.Problem.Valid {
			err = errors.Join(err, json.Unmarshal([]byte(row.Problem.String), &files[i].Problem))
		}
	}
	return files, err
}

// PutResumeFile records a file.
func (tx *Tx) PutResumeFile(ctx context.Context, f ResumeFile) error {
	var problem []byte
	if f.Problem != nil {
		problem, _ = json.Marshal(f.Problem)
	}
	return tx.q.PutResumeFile(ctx, gen.PutResumeFileParams{
		Folder: f.Folder, Path: f.Path, Source: f.Source, Stamp: f.Stamp, ModifiedAt: f.ModifiedAt, ResumeID: text(f.ResumeID), Problem: text(string(problem)),
	})
}

// DeleteResumeFile drops a file that has left its folder.
func (tx *Tx) DeleteResumeFile(ctx context.Context, folder, path string) error {
	return tx.q.DeleteResumeFile(ctx, gen.DeleteResumeFileParams{Folder: folder, Path: path})
}

// HasResume reports whether a resume is stored as that version of the reader reads it.
func (r *Reader) HasResume(ctx context.Context, id string, version int) (bool, error) {
	versions, err := r.q.ResumeVersion(ctx, id)
	return len(versions) > 0 && versions[0] == int64(version), err
}

// PutResume stores a resume's text, and the sketch from which it is scored.
func (tx *Tx) PutResume(ctx context.Context, id string, version int, sketch []byte, body string) error {
	if err := tx.q.PutResume(ctx, gen.PutResumeParams{ID: id, Version: int64(version), Sketch: sketch}); err != nil {
		return err
	}
	return tx.q.PutResumeText(ctx, gen.PutResumeTextParams{ID: id, Text: body})
}

// ResumeSketches gives the sketches of those resumes that are stored, by id.
func (r *Reader) ResumeSketches(ctx context.Context, ids []string) (map[string][]byte, error) {
	rows, err := r.q.ResumeSketches(ctx, list(ids))
	sketches := make(map[string][]byte, len(rows))
	for _, row := range rows {
		sketches[row.ID] = row.Sketch
	}
	return sketches, err
}

// ResumeText gives a resume's whole text.
func (r *Reader) ResumeText(ctx context.Context, id string) (string, error) {
	texts, err := r.q.ResumeText(ctx, id)
	if err != nil {
		return "", err
	}
	if len(texts) == 0 {
		return "", job.Errorf(job.NotFound, "the resume is no longer in the store").WithHint("Screen its folder again.")
	}
	return texts[0], nil
}

// UnfiledResumes gives the resumes that no file holds any longer.
func (r *Reader) UnfiledResumes(ctx context.Context) ([]string, error) {
	return r.q.UnfiledResumes(ctx)
}

// DeleteResume removes a resume with its text, its files' names, and what models made of it, which it counts.
func (tx *Tx) DeleteResume(ctx context.Context, id string) (cached int, err error) {
	if err := errors.Join(tx.q.DeleteResume(ctx, id), tx.q.DeleteResumeText(ctx, id), tx.q.DeleteFilesOfResume(ctx, text(id))); err != nil {
		return 0, err
	}
	return tx.ForgetCached(ctx, id)
}

// ForgottenResumes gives the ids of the resumes that must not be read again.
func (r *Reader) ForgottenResumes(ctx context.Context) ([]string, error) {
	return r.q.ForgottenResumes(ctx)
}

// MarkForgotten adds a resume to the forgotten ones, or takes it from them.
func (tx *Tx) MarkForgotten(ctx context.Context, id string, forgotten bool) error {
	if forgotten {
		return tx.q.PutForgottenResume(ctx, id)
	}
	return tx.q.DeleteForgottenResume(ctx, id)
}

// PutReview stores a review's state.
func (tx *Tx) PutReview(ctx context.Context, id, body string, at time.Time) error {
	return tx.q.PutReview(ctx, gen.PutReviewParams{ID: id, UpdatedAt: job.Stamp(at), Body: body})
}

// Reviews gives the states of the reviews whose ids start with prefix, latest first; all of them when most is negative.
func (r *Reader) Reviews(ctx context.Context, prefix string, most int) ([]string, error) {
	return r.q.Reviews(ctx, gen.ReviewsParams{Low: prefix, High: prefix + "~", Most: int64(most)})
}

// DeleteReview removes a review.
func (tx *Tx) DeleteReview(ctx context.Context, id string) error { return tx.q.DeleteReview(ctx, id) }

// Scrub leaves no trace of deleted rows in the file or its log. Deleting alone leaves them in free pages, and even
// secure_delete misses the stale copies that earlier page splits left, so the file is rebuilt.
func (s *Store) Scrub(ctx context.Context) error {
	if _, err := s.handle.ExecContext(ctx, `VACUUM`); err != nil {
		return s.Explain(err)
	}
	var busy, logged, moved int
	if err := s.handle.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &moved); err != nil {
		return s.Explain(err)
	}
	if busy != 0 {
		return job.Errorf(job.Busy, "another program is reading %s, so its log could not be emptied", s.path)
	}
	return nil
}
