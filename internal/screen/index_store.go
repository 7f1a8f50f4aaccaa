package screen

import (
	"cmp"
	"context"
	"errors"

	"jobsift/internal/store"
)

// keep queues a file, and stores the queue once it makes a batch.
func (x *Indexer) keep(ctx context.Context, r indexedFile) error {
	x.mu.Lock()
	x.pending = append(x.pending, r)
	x.files = append(x.files, r.ResumeFile)
	x.read++
	var batch []indexedFile
	if len(x.pending) >= batchFiles {
		batch = x.pending
		x.pending = nil
	}
	x.mu.Unlock()
	if batch == nil {
		return nil
	}
	return x.Store.WriteBulk(ctx, func(tx *store.Tx) error { return put(ctx, tx, batch) })
}

func put(ctx context.Context, tx *store.Tx, batch []indexedFile) error {
	for _, r := range batch {
		if r.facts != nil {
			err := errors.Join(tx.PutResume(ctx, r.facts.stored(r.ResumeID), r.text),
				tx.MarkForgotten(ctx, r.ResumeID, false), tx.DeleteFormerResume(ctx, r.ResumeID))
			if err != nil {
				return err
			}
		}
		if err := tx.PutResumeFile(ctx, r.ResumeFile); err != nil {
			return err
		}
	}
	return nil
}

// finish stores the last batch, and drops the files that are gone with the resumes that only they held.
func (x *Indexer) finish(ctx context.Context, before, now []store.ResumeFile) error {
	present := make(map[string]bool, len(now))
	for _, f := range now {
		present[f.Path] = true
	}
	gone := x.archives
	for _, f := range before {
		if !present[f.Path] {
			gone = append(gone, f.Path)
		}
	}
	if x.read == 0 && len(gone) == 0 {
		return nil
	}
	return x.Store.Write(ctx, func(tx *store.Tx) error {
		err := put(ctx, tx, x.pending)
		for i := 0; err == nil && i < len(gone); i++ {
			err = tx.DeleteResumeFile(ctx, x.Files.Location(), gone[i])
		}
		return cmp.Or(err, dropUnfiled(ctx, tx, before))
	})
}

// dropUnfiled removes the resumes that no file holds any longer, but for hashes that tell whose they were.
func dropUnfiled(ctx context.Context, tx *store.Tx, before []store.ResumeFile) error {
	unfiled, err := tx.UnfiledResumes(ctx)
	if err != nil || len(unfiled) == 0 {
		return err
	}
	byID, _, err := loadFacts(ctx, &tx.Reader, unfiled)
	if err != nil {
		return err
	}
	for id, f := range byID {
		if _, err := tx.DeleteResume(ctx, id); err != nil {
			return err
		}
		if err := tx.PutFormerResume(ctx, formerOf(id, f, before)); err != nil {
			return err
		}
	}
	reviews, err := Reviews(ctx, &tx.Reader, "", -1)
	for _, v := range reviews {
		if v.dropOutputAbout(unfiled) {
			err = cmp.Or(err, v.save(ctx, tx))
		}
	}
	return err
}
