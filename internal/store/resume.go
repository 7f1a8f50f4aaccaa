package store

import (
	"context"
	"encoding/json"
	"errors"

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

// RenameResumeFolder records that a folder's files have moved.
func (tx *Tx) RenameResumeFolder(ctx context.Context, folder, target string) error {
	return tx.q.RenameResumeFolder(ctx, gen.RenameResumeFolderParams{Folder: folder, Target: target})
}

// HasResume reports whether a resume is stored as that version of the reader reads it.
func (r *Reader) HasResume(ctx context.Context, id string, version int) (bool, error) {
	versions, err := r.q.ResumeVersion(ctx, id)
	return len(versions) > 0 && versions[0] == int64(version), err
}

// StoredResume is what one version of the reader made of a resume, as JSON.
type StoredResume struct {
	ID      string
	Version int64
	Facts   []byte
}

// PutResume stores a resume's text and its facts.
func (tx *Tx) PutResume(ctx context.Context, resume StoredResume, body string) error {
	if err := tx.q.PutResume(ctx, gen.PutResumeParams(resume)); err != nil {
		return err
	}
	return tx.q.PutResumeText(ctx, gen.PutResumeTextParams{ID: resume.ID, Text: body})
}

// UpdateResumeFacts replaces a resume's facts, unless it has been deleted meanwhile.
func (tx *Tx) UpdateResumeFacts(ctx context.Context, resume StoredResume) error {
	return tx.q.UpdateResumeFacts(ctx, gen.UpdateResumeFactsParams{ID: resume.ID, Version: resume.Version, Facts: resume.Facts})
}

// StoredResumes gives those of some resumes that are stored.
func (r *Reader) StoredResumes(ctx context.Context, ids []string) ([]StoredResume, error) {
	rows, err := r.q.StoredResumes(ctx, list(ids))
	resumes := make([]StoredResume, len(rows))
	for i, row := range rows {
		resumes[i] = StoredResume(row)
	}
	return resumes, err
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

// FormerResume is what stays of a resume whose file has left its folder: hashes that tell whose it was.
type FormerResume struct {
	ID string `json:"-"`
	// Name, Contacts and Files are hashes.
	Name     string   `json:"name"`
	Contacts []string `json:"contacts"`
	Files    []string `json:"files"`
}

// PutFormerResume records a resume that has left.
func (tx *Tx) PutFormerResume(ctx context.Context, former FormerResume) error {
	hashes, _ := json.Marshal(former) // strings always encode
	return tx.q.PutFormerResume(ctx, gen.PutFormerResumeParams{ID: former.ID, Hashes: string(hashes)})
}

// FormerResumes gives the resumes that have left.
func (r *Reader) FormerResumes(ctx context.Context) ([]FormerResume, error) {
	rows, err := r.q.FormerResumes(ctx)
	formers := make([]FormerResume, len(rows))
	for i, row := range rows {
		formers[i].ID = row.ID
		err = errors.Join(err, json.Unmarshal([]byte(row.Hashes), &formers[i]))
	}
	return formers, err
}

// DeleteFormerResume removes the record of a resume that has left.
func (tx *Tx) DeleteFormerResume(ctx context.Context, id string) error {
	return tx.q.DeleteFormerResume(ctx, id)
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
