package app

import (
	"context"
	"slices"
	"strings"
	"time"

	"jobsift/internal/directory"
	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

const (
	// MaxSampled is the most boards that one call may look at; each costs one request.
	MaxSampled = 25
	// sampleKeeps is how long a board is not looked at again.
	sampleKeeps = 90 * 24 * time.Hour
	sampleSize  = 200
	// boardsOfAName is the most boards that are added under one employer's name.
	boardsOfAName = 5
)

// EmployerRow is a board of the directory.
type EmployerRow struct {
	Name    string            `json:"name"`
	Source  string            `json:"source" jsonschema:"What add_source takes"`
	Added   bool              `json:"added,omitempty"`
	Reasons []message.Message `json:"reasons,omitempty"`
}

// EmployerList is a page of such boards.
type EmployerList struct {
	Results []EmployerRow `json:"results"`
	Sampled int           `json:"sampled,omitempty" jsonschema:"How many boards were looked at for this answer"`
	More
}

// FindEmployersInput is part of an employer's name.
type FindEmployersInput struct {
	Query string `json:"query" jsonschema:"Words of the employer's name, or their starts"`
	Page
}

// FindEmployers looks employers up by name.
var FindEmployers = Define(Spec{
	Name: "find_employers", Title: "Find employers by name", Toolsets: []Toolset{ToolsetSetup},
	Description: "Finds employers' boards by name in the directory that add_directory loads. Pass a row's source to add_source.",
}, func(a *App, ctx context.Context, in FindEmployersInput) (out EmployerList, err error) {
	offset, limit, err := in.Bounds(ctx, 20)
	if err != nil {
		return out, err
	}
	if len(in.Query) > 200 || words.Key(in.Query) == "" {
		return out, job.Errorf(job.InvalidArgument, "the name is empty or too long").WithHint("Give a few words of an employer's name.")
	}
	all, added, err := a.directory(ctx)
	if err != nil {
		return out, err
	}
	var rows []EmployerRow
	for _, e := range directory.Find(all, in.Query) {
		rows = append(rows, EmployerRow{Name: e.Name, Source: e.Address(), Added: added[e.Source]})
	}
	out.Results, out.NextCursor = CutPage(ctx, rows[min(offset, len(rows)):], offset, limit)
	if len(rows) == 0 {
		out.Hint = message.New("No employer in the directory has that name. Try fewer words, or give its careers URL to %s.", message.Do("add_source"))
	}
	return out, nil
})

// directory gives the loaded directory, and which of its boards are sources already.
func (a *App) directory(ctx context.Context) (all []job.Employer, added map[string]bool, err error) {
	if all, err = a.Store.Directory(ctx); err != nil {
		return nil, nil, err
	}
	if len(all) == 0 {
		return nil, nil, job.Errorf(job.NotFound, "no directory of employers is loaded").WithHint("Load one with %s.", message.Do("add_directory"))
	}
	sources, err := a.Store.Sources(ctx)
	added = map[string]bool{}
	for _, s := range sources {
		added[s.Name] = true
	}
	return all, added, err
}

// SuggestInput says whom to suggest employers for.
type SuggestInput struct {
	ProfileRef
	Sample int `json:"sample,omitempty" jsonschema:"First read one page of this many of the likeliest boards, 0 to 25"`
	Page
}

// SuggestEmployers gives the employers that may have jobs for a profile.
var SuggestEmployers = Define(Spec{
	Name: "suggest_employers", Title: "Suggest employers", Toolsets: []Toolset{ToolsetSetup}, Writes: true, OpenWorld: true, Long: true,
	Description: "Suggests boards of the directory for a profile, with reasons: from employers' names, from stored jobs that fit, and from " +
		"what a board showed when it was sampled. Each sampled board costs one request. Pass a row's source to add_source.",
}, (*App).suggestEmployers)

func (a *App) suggestEmployers(ctx context.Context, in SuggestInput) (out EmployerList, err error) {
	offset, limit, err := in.Bounds(ctx, 20)
	if err != nil {
		return out, err
	}
	if in.Sample < 0 || in.Sample > MaxSampled {
		return out, job.Errorf(job.InvalidArgument, "%d boards cannot be sampled at once", in.Sample).WithHint("Ask for 0 to %d.", MaxSampled)
	}
	all, added, err := a.directory(ctx)
	if err != nil {
		return out, err
	}
	seeker, err := a.seeker(ctx, in.ProfileRef)
	if err != nil {
		return out, err
	}
	suggestions := seeker.Suggest(slices.DeleteFunc(all, func(e job.Employer) bool { return added[e.Source] }))
	likely := make([]job.Employer, len(suggestions))
	for i, suggestion := range suggestions {
		likely[i] = suggestion.Employer
	}
	if out.Sampled, err = a.sampleBoards(ctx, likely, in.Sample); err != nil {
		return out, err
	}
	var rows []EmployerRow
	for _, suggestion := range seeker.Suggest(likely) {
		rows = append(rows, EmployerRow{Name: suggestion.Name, Source: suggestion.Address(), Reasons: suggestion.Reasons})
	}
	out.Results, out.NextCursor = CutPage(ctx, rows[min(offset, len(rows)):], offset, limit)
	if len(rows) == 0 {
		out.Hint = message.New("Nothing in the directory points to this profile. Look for employers that you know with %s.", message.Do("find_employers"))
	}
	return out, nil
}

func (a *App) seeker(ctx context.Context, ref ProfileRef) (*directory.Seeker, error) {
	request, _, err := a.rankRequest(ctx, ref)
	if err != nil {
		return nil, err
	}
	request.Top = 500
	ranking, err := rank.Deterministic(ctx, &a.Store.Reader, request)
	if err != nil {
		return nil, err
	}
	var companies []string
	for _, row := range ranking.Results {
		companies = append(companies, row.Company)
	}
	return directory.NewSeeker(request.Profile, companies), nil
}

// sampleBoards reads the first page of the first boards that have no recent sample, one at a time, and gives how many it asked.
func (a *App) sampleBoards(ctx context.Context, employers []job.Employer, budget int) (asked int, err error) {
	endpoint, err := fetch.ParseEndpoint(a.Config.Sources.Endpoint)
	if err != nil {
		return 0, err
	}
	fetcher := a.fetcher()
	defer fetcher.Close()
	for i := 0; i < len(employers) && asked < budget; i++ {
		e := &employers[i]
		ref := source.Ref{Kind: source.KindNamed(e.Kind), Board: e.Board}
		if a.Now().Sub(e.SampledAt) < sampleKeeps || !ref.BuiltIn() && !CallerOf(ctx).Owner {
			continue
		}
		asked++
		CallerOf(ctx).Report.Send(job.Progress{Kind: "progress", Message: e.Name, Done: int64(asked), Total: int64(budget)})
		request, err := ref.Request(source.Call{})
		if err != nil {
			return asked, err
		}
		request.Endpoint = endpoint
		e.Sample, err = firstPage(ctx, fetcher, ref, request)
		// A board that is gone counts as empty. Any other failure may pass, and says nothing of the board.
		if err != nil && !job.HasCode(err, job.NotFound) {
			continue
		}
		e.SampledAt = a.Now()
		if err := a.Store.Write(ctx, func(tx *store.Tx) error { return tx.PutSample(ctx, *e) }); err != nil {
			return asked, err
		}
	}
	return asked, ctx.Err()
}

func firstPage(ctx context.Context, fetcher *fetch.Fetcher, ref source.Ref, request fetch.Request) (openings []job.Opening, err error) {
	reply, err := fetcher.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	listing, err := ref.Parse(reply.Body)
	for _, record := range listing.Records[:min(len(listing.Records), sampleSize)] {
		openings = append(openings, job.Opening{Title: words.Clip(record.Title, 200), Location: words.Clip(strings.Join(record.Locations, "; "), 400)})
	}
	return openings, err
}

// withEmployersBoards replaces each entry that is an employer's name in the directory by that employer's boards.
// It gives, by the entry's text, the error for a name that is only near some.
func (a *App) withEmployersBoards(ctx context.Context, wanted []source.Wanted) (entries []source.Wanted, unclear map[string]error, err error) {
	all, err := a.Store.Directory(ctx)
	if err != nil {
		return nil, nil, err
	}
	unclear = map[string]error{}
	for _, entry := range wanted {
		ref, address, err := source.Resolve(entry.Text)
		if err == nil && address == nil {
			// The directory also knows the employer of a board whose replies name none.
			if at := slices.IndexFunc(all, func(e job.Employer) bool { return e.Source == ref.Name() }); at >= 0 && entry.Company == "" {
				entry.Company = all[at].Name
			}
		}
		if err == nil && address == nil || strings.ContainsAny(entry.Text, "/:") {
			entries = append(entries, entry)
			continue
		}
		boards := directory.Named(all, entry.Text)
		if len(boards) == 0 || len(boards) > boardsOfAName {
			entries = append(entries, entry)
			if address == nil {
				unclear[entry.Text] = noSuchEmployer(all, entry.Text)
			}
			continue
		}
		for _, e := range boards {
			entries = append(entries, source.Wanted{Text: e.Address(), Company: e.Name, Line: entry.Line})
		}
	}
	return entries, unclear, nil
}

// noSuchEmployer is nil for a word that is more likely a mistyped kind of source.
func noSuchEmployer(all []job.Employer, name string) error {
	name = words.Clip(name, 60)
	near := directory.Find(all, name)
	switch {
	case len(near) > 0:
		var names []string
		for _, e := range near[:min(len(near), boardsOfAName)] {
			names = append(names, e.Name+" ("+e.Address()+")")
		}
		return job.Errorf(job.InvalidArgument, "%q is not one employer's whole name", name).
			WithHint("Did you mean %s? See all with %s.", strings.Join(names, ", "), message.Do("find_employers"))
	case !strings.Contains(name, " "):
		return nil
	case len(all) == 0:
		return job.Errorf(job.NotFound, "%q is no source, and no directory of employers is loaded", name).
			WithHint("Load one with %s, or give the employer's careers URL.", message.Do("add_directory"))
	}
	return job.Errorf(job.NotFound, "the directory has no employer named %q", name).WithHint("Give its careers URL.")
}
