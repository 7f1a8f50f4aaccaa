package app

import (
	"maps"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/currency"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// prices are the changeable settings that are numbers.
func prices(c *config.Config) map[string]*float64 {
	return map[string]*float64{
		"model.input_price": &c.Model.InputPrice, "model.output_price": &c.Model.OutputPrice, "model.embedding_price": &c.Model.EmbeddingPrice,
	}
}

// priceText is "" for a price that is not set.
func priceText(price float64) string {
	if price == 0 {
		return ""
	}
	return strconv.FormatFloat(price, 'f', -1, 64)
}

// checkPrices gives the values with each price and its currency as the settings file writes them.
func checkPrices(typed map[string]string) (map[string]string, error) {
	values := maps.Clone(typed)
	for key := range prices(&config.Config{}) {
		if values[key] == "" {
			continue
		}
		price, err := strconv.ParseFloat(strings.Replace(values[key], ",", ".", 1), 64)
		if err != nil || price < 0 || math.IsNaN(price) || math.IsInf(price, 0) {
			return nil, job.Errorf(job.InvalidArgument, "%q is not a price", words.Clip(values[key], 40)).
				WithHint("Write what a million tokens cost in digits, such as 0.15.")
		}
		values[key] = priceText(price)
	}
	if code := values[currencyKey]; code != "" {
		unit, err := currency.ParseISO(code)
		if err != nil {
			return nil, job.Errorf(job.InvalidArgument, "%q is not a currency's code", words.Clip(code, 40)).
				WithHint("Write its three letters, such as USD or EUR.")
		}
		values[currencyKey] = unit.String()
	}
	return values, nil
}
