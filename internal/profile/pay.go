package profile

import (
	"cmp"
	"strconv"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/words"
)

// payInWords gives a least pay that is typed as a text or a bare number, and not as its three keys.
func payInWords(value any) (text string, ok bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	case int:
		return strconv.Itoa(value), true
	case int64:
		return strconv.FormatInt(value, 10), true
	}
	return "", false
}

// ParsePay reads a least pay as people say it: "48/hour", "90k", "R$ 6.000". It is read as the pay of a job in the
// person's first place would be, so that place settles the currency, and the amount's size an unstated period.
func ParsePay(text string, locations []string) (*job.MinimumSalary, error) {
	record := job.Record{Title: "-", PayText: text}
	if len(locations) > 0 {
		record.Locations = locations[:1]
	}
	pay := normalize.Posting(&record).Facts.Pay
	shown := words.Clip(text, 60)
	switch {
	case pay == nil:
		return nil, job.Errorf(job.InvalidArgument, "minimum_salary: %q cannot be read as pay", shown).
			WithHint("Give an amount, its currency and its period, such as 48 USD/hour or 90k EUR a year.")
	case pay.Period == "" && cmp.Or(pay.Min, pay.Max) < yearlyFrom || pay.Period == "" && pay.Currency != "":
		return nil, job.Errorf(job.InvalidArgument, "minimum_salary: %q does not say for how long", shown).
			WithHint("Add the period, as in %s/month.", shown)
	}
	return &job.MinimumSalary{Amount: cmp.Or(pay.Min, pay.Max), Currency: pay.Currency, Period: cmp.Or(pay.Period, job.Year)}, nil
}

// yearlyFrom is the amount from which pay with no currency and no period is taken for a year's.
const yearlyFrom = 20_000
