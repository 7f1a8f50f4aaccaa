package kit

import (
	"jobsift/internal/insight"
	"jobsift/internal/job"
	"jobsift/internal/message"
)

// leastPaySample is the fewest stated ranges that are worth comparing with.
const leastPaySample = 5

// PayComparison sets a job's pay beside that of the stored jobs for the same work and place.
type PayComparison struct {
	Offered *job.Pay `json:"offered,omitempty"`
	// Market is absent when too few stored jobs state their pay. AtLevel says that it holds only jobs near this one's level.
	Market  *insight.Pay    `json:"market,omitempty"`
	AtLevel bool            `json:"at_level,omitempty"`
	Summary message.Message `json:"summary"`
}

// ComparePay takes the market of a job's own title, place and level. Only pay in one currency is compared.
func ComparePay(offered *job.Pay, market insight.Report) PayComparison {
	comparison := PayComparison{Offered: offered, Market: sampleFor(offered, market.PayAtLevel)}
	comparison.AtLevel = comparison.Market != nil
	if comparison.Market == nil {
		comparison.Market = sampleFor(offered, market.Pay)
	}
	stated := message.New("The posting states no pay.")
	if offered != nil {
		stated = message.New("The posting offers %s.", offered.String())
	}
	if comparison.Market == nil {
		comparison.Summary = message.Join(" ", stated, message.New("Too few stored jobs for this work and place state theirs to compare with."))
		return comparison
	}
	comparison.Summary = message.Join(" ", stated, comparison.describeMarket(), comparison.describePlace())
	return comparison
}

func sampleFor(offered *job.Pay, samples []insight.Pay) *insight.Pay {
	for _, sample := range samples {
		if sample.Sample >= leastPaySample && (offered == nil || offered.Currency == sample.Currency) {
			return &sample
		}
	}
	return nil
}

func (c PayComparison) describeMarket() message.Message {
	m := c.Market
	middleHalf := job.Pay{Min: m.P25, Max: m.P75, Currency: m.Currency, Period: m.Period}.String()
	if c.AtLevel {
		return message.New("Of %d stored jobs for this work, level and place that state pay, the middle half offer %s, and the median is %s.",
			m.Sample, middleHalf, job.Amount(m.Median))
	}
	return message.New("Of %d stored jobs for this work and place that state pay, the middle half offer %s, and the median is %s.",
		m.Sample, middleHalf, job.Amount(m.Median))
}

// describePlace compares the middle of the offered range, as the market's figures are middles too.
func (c PayComparison) describePlace() message.Message {
	if c.Offered == nil {
		return message.Message{}
	}
	low, high := c.Offered.Yearly()
	middle := (low + high) / 2 / c.Market.Period.PerYear()
	switch {
	case low == 0 || high == 0:
		return message.Message{}
	case middle < c.Market.P25:
		return message.New("This job is in the lowest quarter.")
	case middle > c.Market.P75:
		return message.New("This job is in the highest quarter.")
	}
	return message.New("This job is within that middle half.")
}
