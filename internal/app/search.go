package app

import (
	"context"
	"math"
	"slices"
	"strconv"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
)

// listChunk is how many jobs are filtered at a time.
const listChunk = 256

// ListInput asks for jobs, latest arrivals first.
type ListInput struct {
	Filters
	IncludeClosed bool   `json:"include_closed,omitempty"`
	New           string `json:"new,omitempty" jsonschema:"A watch cursor's name: only jobs that arrived or changed since it last moved"`
	Page
}

// SearchInput asks for jobs that hold some words, best match first.
type SearchInput struct {
	Query string `json:"query" jsonschema:"Words that must all occur; quote a phrase"`
	Text  bool   `json:"text,omitempty" jsonschema:"Search descriptions too"`
	ListInput
}

// JobList is a page of jobs. It never holds descriptions.
type JobList struct {
	Results []job.Summary `json:"results"`
	Watch   *Watch        `json:"watch,omitempty"`
	More
}

// ListJobs pages through the store.
var ListJobs = Define(Spec{
	Name: "list_jobs", Title: "List jobs", Toolsets: []Toolset{ToolsetJobs},
	Description: "Lists open jobs, latest first, as compact metadata and never with descriptions. At most 25 a call; follow next_cursor for more.",
}, func(a *App, ctx context.Context, in ListInput) (JobList, error) {
	return a.search(ctx, SearchInput{ListInput: in})
})

// SearchJobs finds jobs by their words.
var SearchJobs = Define(Spec{
	Name: "search_jobs", Title: "Search jobs", Toolsets: []Toolset{ToolsetJobs},
	Description: "Finds open jobs whose title, company, skills or location hold every word of the query; any text is a valid query. " +
		"Gives compact metadata, at most 25 rows a call. To judge fit for a person, use rank_jobs instead.",
}, (*App).search)

func (a *App) search(ctx context.Context, in SearchInput) (out JobList, err error) {
	position, limit, err := in.Bounds(ctx, 20)
	if err != nil {
		return out, err
	}
	filter, note, err := a.resolveFilters(ctx, in.Filters, ProfileRef{})
	if err != nil {
		return out, err
	}
	filter.includeClosed = in.IncludeClosed
	out.Hint = note
	terms, err := searchTerms(in.Query)
	if err != nil {
		return out, err
	}
	err = a.Store.Read(ctx, func(st *store.Reader) (err error) {
		var seen seenJobs
		if out.Watch, seen, err = openWatch(ctx, st, in.New); err != nil {
			return err
		}
		walk, err := walkOf(ctx, st, terms, in.Text, &filter, seen.upTo)
		if err != nil {
			return err
		}
		keeps := func(j *job.Job) bool { return !seen.shown[j.N] && filter.keeps(j) }
		jobs, positions, err := sift(ctx, st, walk, position, limit+1, keeps)
		for _, j := range jobs {
			out.Results = append(out.Results, j.Summary(a.Now()))
		}
		out.Results = CutToReply(ctx, out.Results[:min(limit, len(jobs))])
		if len(out.Results) < len(jobs) {
			out.NextCursor = strconv.Itoa(positions[len(out.Results)-1])
		}
		if out.Watch != nil && out.NextCursor != "" {
			// The jobs on later pages stay new.
			for _, row := range out.Results {
				out.Watch.JobIDs = append(out.Watch.JobIDs, row.ID)
			}
		}
		if err == nil && len(jobs) == 0 {
			var hint message.Message
			hint, err = noMatchHint(ctx, st, in, seen.upTo)
			out.Hint = message.Join(" ", hint, out.Hint)
		}
		return err
	})
	return out, err
}

// walk gives the next jobs after a position, 0 at first, with the position of each; none at the end.
type walk func(position int) (ns []int64, positions []int, err error)

func walkOf(ctx context.Context, st *store.Reader, terms []store.Term, text bool, filter *jobFilter, after int64) (walk, error) {
	scope := store.InMetadata
	if text && len(terms) > 0 {
		scope = store.InText
	}
	if len(filter.company) > 0 {
		terms = append(terms, store.Term{Spellings: []string{filter.Company}})
	}
	switch {
	case len(terms) > 0:
		hits := st.Search(terms, scope, after)
		return func(position int) ([]int64, []int, error) {
			ns, err := hits.First(ctx, position+listChunk)
			if err != nil {
				return nil, nil, err
			}
			return walkList(ns)(position)
		}, nil
	case after > 0:
		ns, err := st.RevisedAfter(ctx, after)
		slices.Reverse(ns)
		return walkList(ns), err
	}
	// Here a position is a row number, so pages stay whole while new jobs arrive.
	return func(position int) ([]int64, []int, error) {
		below := int64(position)
		if below == 0 {
			below = math.MaxInt64
		}
		ns, err := st.LatestGated(ctx, filter.query(), below, listChunk)
		positions := make([]int, len(ns))
		for i, n := range ns {
			positions[i] = int(n)
		}
		return ns, positions, err
	}, nil
}

func walkList(all []int64) walk {
	return func(position int) (ns []int64, positions []int, err error) {
		ns = all[min(position, len(all)):min(position+listChunk, len(all))]
		for i := range ns {
			positions = append(positions, position+i+1)
		}
		return ns, positions, nil
	}
}

// sift walks on until it has found so many jobs to keep.
func sift(ctx context.Context, st *store.Reader, walk walk, position, wanted int, keeps func(*job.Job) bool) ([]*job.Job, []int, error) {
	var found []int64
	var at []int
	for len(found) < wanted {
		ns, positions, err := walk(position)
		if err != nil {
			return nil, nil, err
		}
		if len(ns) == 0 {
			break
		}
		kept := map[int64]bool{}
		if err := st.Cards(ctx, ns, func(j *job.Job) { kept[j.N] = keeps(j) }); err != nil {
			return nil, nil, err
		}
		for i, n := range ns {
			if kept[n] && len(found) < wanted {
				found = append(found, n)
				at = append(at, positions[i])
			}
		}
		position = positions[len(positions)-1]
	}
	jobs, err := st.Jobs(ctx, found)
	return jobs, at, err
}

func noMatchHint(ctx context.Context, st *store.Reader, in SearchInput, after int64) (message.Message, error) {
	switch revision, err := st.LastRevision(ctx); {
	case err != nil || revision == 0:
		return emptyStoreHint(), err
	case after > 0:
		return nothingNewHint(), nil
	case in.Since != "":
		return message.New("No job matches. A job whose source gives no date is left out by %s.", message.Argument("since", "")), nil
	case in.Query != "" && !in.Text && CallerOf(ctx).Has(ToolsetJobs):
		return message.New("No job matches. Try fewer words or filters, or search descriptions too with %s.", message.Argument("text", "")), nil
	}
	return message.New("No job matches. Try fewer words or filters, or use %s, which also finds other wordings.", message.Do("rank_jobs")), nil
}
