package app

import (
	"context"
	"net/url"
	"strings"

	"jobsift/internal/insight"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// outcomes says what came of the applications, by where each job came from and by its verdict today.
func outcomes(ctx context.Context, st *store.Reader, matcher *match.Matcher) (*insight.Outcomes, error) {
	applications, err := st.Applications(ctx)
	if err != nil {
		return nil, err
	}
	tracked := make([]insight.Tracked, len(applications))
	for i, a := range applications {
		tracked[i].Application = a
		if a.JobN == 0 {
			tracked[i].Source = siteOf(a.URL)
			continue
		}
		if tracked[i].Source, err = sourceOfJob(ctx, st, a.JobN); err != nil {
			return nil, err
		}
		if tracked[i].Verdict, err = verdictOfJob(ctx, st, matcher, a.JobN); err != nil {
			return nil, err
		}
	}
	return insight.OutcomesOf(tracked), nil
}

func siteOf(link string) string {
	address, err := url.Parse(link)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(address.Hostname(), "www.")
}

// sourceOfJob gives the kind of source that first had a job, such as greenhouse for greenhouse:acme; for a file, its name.
func sourceOfJob(ctx context.Context, st *store.Reader, n int64) (string, error) {
	postings, err := st.PostingsOfJob(ctx, n)
	if len(postings) == 0 {
		return "", err
	}
	kind, _, _ := strings.Cut(postings[0].Source, ":")
	return kind, err
}

func verdictOfJob(ctx context.Context, st *store.Reader, matcher *match.Matcher, n int64) (job.Verdict, error) {
	j, err := st.JobByN(ctx, n)
	if err != nil {
		return "", err
	}
	texts, err := rank.Texts(ctx, st, matcher, []int64{n})
	return matcher.Judge(j, texts[n]).Verdict, err
}
