package app

import (
	"context"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/normalize/place"
)

// settleCurrency gives a least pay that came without a currency the one that is meant, and a note that says which. That is
// the place's, else the profile's, else the one in which most stored pay is stated. An amount never counts in another.
func (a *App) settleCurrency(ctx context.Context, f *jobFilter, ref ProfileRef) (note message.Message, err error) {
	if f.MinSalary == 0 || f.Currency != "" {
		return note, nil
	}
	if len(f.places) > 0 && f.places[0].Country != "" && f.Workplace != job.Remote {
		f.Currency = place.Currency(f.places[0].Country)
	} else if stored, err := a.profile(ctx, ref); err == nil {
		f.Currency = profileCurrency(stored.Profile)
	}
	if f.Currency == "" {
		if f.Currency, err = a.mainCurrency(ctx); err != nil || f.Currency == "" {
			return note, err
		}
	}
	return message.New("The least pay was taken as %s a year. Choose another currency with %s.",
		job.Amount(f.MinSalary)+" "+f.Currency, message.Argument("currency", "")), nil
}

func profileCurrency(p job.Profile) string {
	if p.MinimumSalary != nil && p.MinimumSalary.Currency != "" {
		return p.MinimumSalary.Currency
	}
	return homeCurrency(p)
}

// mainCurrency is the currency of at least two thirds of the stored pay, or "" if no job states any.
func (a *App) mainCurrency(ctx context.Context) (string, error) {
	counts, err := a.Store.PayCurrencies(ctx)
	if err != nil || len(counts) == 0 {
		return "", err
	}
	total := 0
	var names []string
	for _, count := range counts {
		total += count.Jobs
		names = append(names, count.Currency)
	}
	if 3*counts[0].Jobs < 2*total {
		return "", job.Errorf(job.InvalidArgument, "the least pay has no currency, and the jobs state pay in %s", strings.Join(names, ", ")).
			WithHint("Name one, as in %s.", message.Argument("currency", names[0]))
	}
	return names[0], nil
}
