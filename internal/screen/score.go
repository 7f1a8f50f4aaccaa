package screen

import (
	"math"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
)

// The points of each factor. They are scaled to add up to 100 among the factors that a job has.
const (
	requirementPoints = 55
	lineOfWorkPoints  = 33
	similarityPoints  = 12
	meaningPoints     = 20
)

const (
	// modelShare is how far a model's opinion pulls a score toward its own.
	modelShare = 0.5
	// avoidPoints is what each thing to avoid costs.
	avoidPoints = 10
	// knockOutShare is how much of the score a knock-out takes.
	knockOutShare = 0.6
)

// score works out a candidate's factors and score from their signals. No other candidate has a part in it.
func (c *Candidate) score() {
	c.Factors = c.mainFactors()
	sum := 0.0
	for _, factor := range c.Factors {
		sum += factor.Points
	}
	adjust := func(name string, points float64, detail message.Message) {
		c.Factors = append(c.Factors, job.Factor{Name: name, Points: tenth(points), Detail: detail})
		sum += tenth(points)
	}
	if avoided := c.labels(Avoid, match.Met); len(avoided) > 0 {
		adjust("avoided", -min(sum, float64(len(avoided)*avoidPoints)), message.New("shows %s", listOf(avoided)))
	}
	if c.Opinion != nil {
		adjust("model", modelShare*(c.Opinion.Score-sum), message.New("the model gives %.0f", c.Opinion.Score))
	}
	if len(c.KnockedOut) > 0 {
		adjust("knock_out", -knockOutShare*sum, message.New("does not show %s", listOf(c.KnockedOut)))
	}
	c.Score = tenth(min(sum, 100))
}

func (c *Candidate) mainFactors() []job.Factor {
	var factors []job.Factor
	add := func(name string, most, share float64, detail message.Message) {
		factors = append(factors, job.Factor{Name: name, Points: most * share, Max: most, Detail: detail})
	}
	if len(c.fit.Requirements) > 0 {
		add("requirements", requirementPoints, c.requirementShare(), c.counts())
	}
	if c.titled {
		add("line_of_work", lineOfWorkPoints, c.nearness, message.New("how near their titles are to the job's"))
	}
	add("text_similarity", similarityPoints, c.similarity, message.New("how many of the job's telling words the resume has"))
	if c.meaning != nil {
		add("meaning", meaningPoints, *c.meaning, message.New("by the embedding model"))
	}
	total := 0.0
	for _, factor := range factors {
		total += factor.Max
	}
	for i, factor := range factors {
		factors[i].Points = tenth(factor.Points * 100 / total)
		factors[i].Max = tenth(factor.Max * 100 / total)
	}
	return factors
}

// requirementShare is the matcher's score, but never far above what the resume really shows. The matcher gives the benefit
// of the doubt to a resume that says little or that it cannot read, which must be no edge over one that says more.
func (c *Candidate) requirementShare() float64 {
	const benefitOfDoubt = 0.25
	var shown, count float64
	_, musts := c.count(Must)
	for _, row := range c.fit.Requirements {
		if row.Must || musts == 0 {
			shown += row.Credit
			count++
		}
	}
	return min(c.fit.Score, benefitOfDoubt+shown/count)
}

func tenth(value float64) float64 { return math.Round(value*10) / 10 }
