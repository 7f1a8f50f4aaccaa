package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

const (
	maxSourceList = 4 << 20
	maxSearches   = 25
	maxPages      = 1000
	probesAtOnce  = 8
)

// AddSourcesInput names sources to add, and what to search them for.
type AddSourcesInput struct {
	Sources []string `json:"sources" jsonschema:"Up to 25 of: KIND:BOARD, a feed's name, an employer's name in the directory, or a careers or posting URL on a built-in vendor's site"`
	Titles  []string `json:"titles,omitempty" jsonschema:"What to search a searchable source for; the profiles' titles unless given"`
	Places  []string `json:"places,omitempty" jsonschema:"Where to search a source that takes places; the profiles' places unless given"`

	// The rest is the owner's alone. List is a file with a source on each line, or a career-ops portals.yml.
	List *Upload `json:"-"`
	// Endpoint replaces the source's scheme and host, and Pages bounds the pages of its list that one sync reads.
	Endpoint string `json:"-"`
	Pages    int    `json:"-"`
	// Replace drops the options of a source that is there, where this call gives none.
	Replace bool `json:"-"`
}

// AddedSource is a source that was added, or given new settings.
type AddedSource struct {
	Name    string          `json:"name"`
	Status  string          `json:"status" jsonschema:"added, or updated if it was there"`
	Changed []string        `json:"changed,omitempty" jsonschema:"The options that an update changed"`
	Note    message.Message `json:"note,omitzero"`
}

// SkippedSource is an entry that gave no source.
type SkippedSource struct {
	Entry string     `json:"entry"`
	Line  int        `json:"line,omitempty"`
	Error *job.Error `json:"error"`
}

// AddedSources is what became of each entry.
type AddedSources struct {
	Sources []AddedSource   `json:"sources"`
	Skipped []SkippedSource `json:"skipped"`
	Hint    message.Message `json:"hint,omitzero"`
}

// AddSources adds sources. A client can name only the vendors' own hosts. For the owner, it fetches a URL of no known
// kind, to see what the page stands for.
var AddSources = Define(Spec{
	Name: "add_source", Title: "Add boards or feeds", Toolsets: []Toolset{ToolsetSetup}, Writes: true,
	Description: "Adds sources of the built-in kinds; it fetches nothing. " +
		"Employer boards, as KIND:BOARD or the URL of a careers page or posting on the vendor's site: " + kindNames(source.ClassEmployer) +
		". Feeds and searches, by name: " + kindNames(source.ClassFeed) + ". With the owner's key: " + kindNames(source.ClassKeyed) +
		". Other addresses are for the owner to add. Call sync_sources next.",
}, (*App).addSources)

// kindNames lists the kinds of a class, each with its country if it serves only one.
func kindNames(class source.Class) string {
	var names []string
	for _, kind := range source.Kinds {
		switch {
		case kind.Class != class:
		case kind.Unofficial:
			names = append(names, kind.Name+" ("+kind.Countries[0]+"; unofficial, only if the person asks)")
		case len(kind.Countries) == 1:
			names = append(names, kind.Name+" ("+kind.Countries[0]+")")
		default:
			names = append(names, kind.Name)
		}
	}
	return strings.Join(names, ", ")
}

func (a *App) addSources(ctx context.Context, in AddSourcesInput) (out AddedSources, err error) {
	if most := RowLimit(ctx); len(in.Sources) > most {
		return out, job.Errorf(job.TooLarge, "%d sources were given; the most is %d", len(in.Sources), most).WithHint("Split them over several calls.")
	}
	wanted, err := in.entries()
	if err != nil {
		return out, err
	}
	wanted, unclear, err := a.withEmployersBoards(ctx, wanted)
	if err != nil {
		return out, err
	}
	endpoint, err := fetch.ParseEndpoint(cmp.Or(in.Endpoint, a.Config.Sources.Endpoint))
	if err != nil {
		return out, err
	}
	refs := make([]source.Ref, len(wanted))
	failures := make([]error, len(wanted))
	fetcher := a.fetcher()
	defer fetcher.Close()
	var probes errgroup.Group
	probes.SetLimit(probesAtOnce)
	for i, entry := range wanted {
		probes.Go(func() error {
			refs[i], failures[i] = resolveSource(ctx, fetcher, endpoint, entry.Text)
			CallerOf(ctx).Report.Send(job.Progress{Kind: "progress", Message: "looking up sources", Done: int64(i + 1), Total: int64(len(wanted))})
			return ctx.Err()
		})
	}
	if err := probes.Wait(); err != nil {
		return out, err
	}
	var found []store.Source
	for i, entry := range wanted {
		failures[i] = cmp.Or(unclear[entry.Text], failures[i])
		if failures[i] != nil {
			// An address's query may hold a secret.
			shown, _, _ := strings.Cut(cmp.Or(entry.Company, entry.Text), "?")
			out.Skipped = append(out.Skipped, SkippedSource{words.Clip(sanitize.Printable(shown), 120), entry.Line, job.AsError(failures[i])})
			continue
		}
		found = append(found, in.source(refs[i], entry.Company, a.Now()))
	}
	if len(found) == 0 && (in.List == nil || len(wanted) == 1) {
		return out, failures[0]
	}
	out.Sources, err = a.putSources(ctx, found, in.Replace)
	if len(found) > 0 {
		out.Hint = message.New("Fetch the postings with %s.", message.Do("sync_sources"))
	}
	return out, err
}

func (in *AddSourcesInput) entries() (wanted []source.Wanted, err error) {
	if len(in.Titles) > maxSearches || len(in.Places) > maxSearches || in.Pages < 0 || in.Pages > maxPages {
		return nil, job.Errorf(job.InvalidArgument, "a source takes at most %d titles, %[1]d places and 1 to %d pages", maxSearches, maxPages).WithHint("Ask for less.")
	}
	if in.List != nil {
		body, err := io.ReadAll(io.LimitReader(in.List.Body, maxSourceList+1))
		if err != nil {
			return nil, err
		}
		if len(body) > maxSourceList {
			return nil, job.Errorf(job.TooLarge, "%s is over %d MB", in.List.Name, maxSourceList>>20).WithHint("A list holds a URL on each line. Read postings with %s.", message.Do("import"))
		}
		if wanted, err = source.ReadList(body); err != nil {
			return nil, err
		}
	}
	for _, text := range in.Sources {
		wanted = append(wanted, source.Wanted{Text: text})
	}
	if len(wanted) == 0 {
		return nil, job.Errorf(job.InvalidArgument, "no source was named").WithHint("Give a careers URL or KIND:BOARD, such as greenhouse:acme.")
	}
	return wanted, nil
}

func (in *AddSourcesInput) source(ref source.Ref, company string, now time.Time) store.Source {
	tidy := func(texts []string) (kept []string) {
		for _, text := range texts {
			text = words.Clip(strings.Join(strings.Fields(sanitize.Printable(text)), " "), 100)
			if text != "" {
				kept = append(kept, text)
			}
		}
		return kept
	}
	return store.Source{
		Name: ref.Name(), Kind: ref.Kind.Name, Board: ref.Board, PostingSource: ref.PostingSource(), Endpoint: strings.TrimRight(strings.TrimSpace(in.Endpoint), "/"),
		Titles: tidy(in.Titles), Places: tidy(in.Places), Pages: in.Pages, Company: words.Clip(company, 100), AddedAt: now,
	}
}

// resolveSource reads one entry. For the owner alone, it looks at a page of no known kind.
func resolveSource(ctx context.Context, fetcher *fetch.Fetcher, endpoint *url.URL, text string) (source.Ref, error) {
	if strings.TrimSpace(text) == "" {
		return source.Ref{}, job.Errorf(job.UnsupportedFormat, "the entry has no address, and no provider that jobsift knows").WithHint("Give its careers URL.")
	}
	ref, address, err := source.Resolve(text)
	switch {
	case err != nil:
		return ref, err
	case !CallerOf(ctx).Owner && (address != nil || !ref.BuiltIn()):
		return ref, job.Errorf(job.PermissionDenied, "only the owner can add an address outside the built-in vendors' sites").
			WithHint("Give KIND:BOARD. Any other address takes %s.", message.Do("add_sources"))
	case address == nil:
		return ref, nil
	}
	if err := source.CheckProbe(address); err != nil {
		return ref, err
	}
	reply, err := fetcher.Do(ctx, fetch.Request{URL: address.String(), Endpoint: endpoint, Gap: time.Second, Robots: true})
	if refusal, ok := errors.AsType[*fetch.Failure](err); ok && refusal.Forbidden {
		return ref, refusal.Cause
	}
	if err != nil {
		failure := job.AsError(err)
		return ref, failure.WithHint("%s To add it unseen, write rss:URL for a feed or page:URL for a page with JobPosting data.", failure.Hint)
	}
	return source.Probe(address, reply.URL, reply.Body)
}
