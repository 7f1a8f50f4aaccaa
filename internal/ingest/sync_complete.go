package ingest

import (
	"cmp"
	"context"

	"jobsift/internal/job"
)

// keepIDs gives a row whose id has only gained or lost a suffix the id under which the last sync listed it.
func (w *listWalk) keepIDs(previous map[string]uint64) {
	stem := w.ref.Kind.IDStem
	if stem == nil {
		return
	}
	gone := map[string]string{}
	for id := range previous {
		if _, listed := w.position[id]; !listed {
			gone[stem(id)] = max(gone[stem(id)], id)
		}
	}
	for i := range w.records {
		id := w.records[i].ExternalID
		if _, known := previous[id]; known || gone[stem(id)] == "" {
			continue
		}
		w.records[i].ExternalID = gone[stem(id)]
		w.position[gone[stem(id)]] = i
		delete(w.position, id)
		delete(gone, stem(id))
	}
}

// supplement takes the workplace and the department from a second list of the board's, for a kind whose first lacks them.
func (w *listWalk) supplement(ctx context.Context) error {
	seen := map[string]bool{}
	for w.ref.Kind.SupplementURL != nil && len(seen) < len(w.records) {
		reply, err := w.follow(ctx, w.ref.Kind.SupplementURL(w.Board, len(seen)))
		if job.HasCode(err, job.NotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		listing, err := w.ref.Parse(reply.Body)
		if err != nil {
			return err
		}
		known := len(seen)
		for _, extra := range listing.Records {
			seen[extra.ExternalID] = true
			if i, listed := w.position[extra.ExternalID]; listed && i >= 0 {
				w.records[i].Workplace = cmp.Or(w.records[i].Workplace, extra.Workplace)
				w.records[i].Department = cmp.Or(w.records[i].Department, extra.Department)
			}
		}
		if len(seen) == known {
			break
		}
	}
	return nil
}
