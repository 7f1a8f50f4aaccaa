package ingest

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"jobsift/internal/source"
	"jobsift/internal/store"
)

// LinkedBoard is an employer's board that stored postings lead to.
type LinkedBoard struct {
	Source   string `json:"source" jsonschema:"What to pass to add_source"`
	Company  string `json:"company" jsonschema:"The company of a posting that links to it"`
	Postings int    `json:"postings"`
}

// Discover finds the employer boards that stored postings link to, most linked first.
func Discover(ctx context.Context, st *store.Store) ([]LinkedBoard, error) {
	// Links inside descriptions are only in the kept records, which cost more to open: the latest are enough.
	const batch, mostRecords = 5000, 20_000
	boards, opened := map[string]LinkedBoard{}, 0
	for below := int64(math.MaxInt64); ; {
		postings, err := st.PostingLinks(ctx, below, batch)
		if err != nil {
			return nil, err
		}
		for _, p := range postings {
			text := p.URL + " " + p.ApplyURL
			below = p.N
			if !p.Direct && opened < mostRecords {
				opened++
				packed, err := st.PackedRecord(ctx, p.N)
				if err != nil {
					return nil, err
				}
				if record, _, err := unpack(packed); err == nil {
					text += " " + record.Description
				}
			}
			refs := source.LinkedBoards(text)
			// A saved board whose links lead to the employer's own site still bears its name.
			if ref, _, err := source.Resolve(p.Source); err == nil && len(refs) == 0 && p.Direct && p.URL != "" && ref.Kind != nil && !strings.Contains(p.URL, ref.Kind.Name+".") {
				refs = append(refs, ref)
			}
			for _, ref := range refs {
				board := boards[ref.Name()]
				boards[ref.Name()] = LinkedBoard{cmp.Or(board.Source, ref.Kind.Name+":"+ref.Board), cmp.Or(board.Company, p.Company), board.Postings + 1}
			}
		}
		if len(postings) < batch {
			return slices.SortedFunc(maps.Values(boards), func(a, b LinkedBoard) int {
				return cmp.Or(b.Postings-a.Postings, strings.Compare(a.Source, b.Source))
			}), nil
		}
	}
}
