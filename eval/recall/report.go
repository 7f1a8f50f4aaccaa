package recall

import (
	"cmp"

	"jobsift/eval"
	"jobsift/internal/message"
)

// Report says how well one profile was served, or gives the mean of several.
type Report struct {
	Profile string `json:"profile"`
	// Relevant counts the postings that recall is taken over.
	Relevant int     `json:"relevant"`
	Stages   []Stage `json:"stages"`
	// The least grade that counts as relevant, for recall and for precision, MAP and MRR. nDCG uses every grade.
	RecallFrom    int `json:"recall_from_grade,omitempty"`
	PrecisionFrom int `json:"precision_from_grade,omitempty"`

	// The figures of the order are absent when only the gates ran.
	Precision  *float64 `json:"precision_at_10,omitempty"`
	NDCG       *float64 `json:"ndcg_at_10,omitempty" jsonschema:"With a gain of 2^grade - 1"`
	LinearNDCG *float64 `json:"ndcg_cut_10,omitempty" jsonschema:"With the grade as the gain, as trec_eval has it"`
	MAP        *float64 `json:"map,omitempty"`
	MRR        *float64 `json:"mrr,omitempty"`
	Judged     *float64 `json:"judged_at_10,omitempty"`

	Learning *Learning `json:"learning,omitempty"`
	// LearningNext is Learning for the rows that are offered for labelling, in place of the first ones.
	LearningNext *Learning         `json:"learning_next,omitempty"`
	Lost         []Lost            `json:"lost"`
	Warnings     []message.Message `json:"warnings,omitempty"`

	// order holds the postings that the figures were taken on, best first.
	order []string
}

// Stage is what was left after one stage of the ranking.
type Stage struct {
	Stage  string  `json:"stage"`
	Kept   int     `json:"kept"`
	Recall float64 `json:"recall"`
	// Best is the most recall that so many postings could hold.
	Best float64 `json:"best_possible"`
	// Judged is the share of them that have a grade.
	Judged float64 `json:"judged"`
}

// Learning compares nDCG@10 on the rows that were not marked, without and with the marks.
type Learning struct {
	Marks  int     `json:"marks"`
	Before float64 `json:"ndcg_before"`
	After  float64 `json:"ndcg_after"`
}

// plus adds one of n profiles' figures to a mean. Either may be nil.
func (l *Learning) plus(other *Learning, n float64) *Learning {
	if other == nil {
		return l
	}
	sum := cmp.Or(l, &Learning{})
	return &Learning{Marks: max(sum.Marks, other.Marks), Before: sum.Before + other.Before/n, After: sum.After + other.After/n}
}

// Lost is a relevant posting that did not reach the last stage.
type Lost struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Company string `json:"company"`
	// Gate is a gate's name, or the stage that cut it, or not_in_store.
	Gate string          `json:"gate"`
	Why  message.Message `json:"why"`
}

// Figure names one of a report's numbers.
type Figure string

// Recall is the recall after the last stage.
const Recall Figure = "recall"

// Figures lists every Figure. The others are named as in a report's JSON.
var Figures = []Figure{Recall, "precision_at_10", "ndcg_at_10", "ndcg_cut_10", "map", "mrr", "judged_at_10"}

func (r *Report) fields() map[Figure]**float64 {
	return map[Figure]**float64{
		"precision_at_10": &r.Precision, "ndcg_at_10": &r.NDCG, "ndcg_cut_10": &r.LinearNDCG,
		"map": &r.MAP, "mrr": &r.MRR, "judged_at_10": &r.Judged,
	}
}

// Value gives a figure, or nil if it was not measured.
func (r *Report) Value(figure Figure) *float64 {
	if figure != Recall {
		return *r.fields()[figure]
	}
	if len(r.Stages) == 0 {
		return nil
	}
	return &r.Stages[len(r.Stages)-1].Recall
}

func valuesOf(reports []Report, figure Figure) (values []float64) {
	for _, r := range reports {
		if value := r.Value(figure); value != nil {
			values = append(values, *value)
		}
	}
	return values
}

// Mean averages reports, each profile counting alike. Counts are summed.
func Mean(reports []Report) Report {
	mean := Report{Profile: "mean"}
	for figure, field := range mean.fields() {
		if values := valuesOf(reports, figure); values != nil {
			*field = new(eval.Mean(values))
		}
	}
	n := float64(len(reports))
	for _, r := range reports {
		mean.Relevant += r.Relevant
		for i, stage := range r.Stages {
			if i == len(mean.Stages) {
				mean.Stages = append(mean.Stages, Stage{Stage: stage.Stage})
			}
			sum := &mean.Stages[i]
			sum.Kept += stage.Kept
			sum.Recall += stage.Recall / n
			sum.Best += stage.Best / n
			sum.Judged += stage.Judged / n
		}
		mean.Learning = mean.Learning.plus(r.Learning, n)
		mean.LearningNext = mean.LearningNext.plus(r.LearningNext, n)
	}
	return mean
}

// Intervals gives the 95% interval of each figure's mean over the profiles. It is empty for a single profile.
func Intervals(reports []Report) map[Figure]eval.Interval {
	intervals := map[Figure]eval.Interval{}
	for _, figure := range Figures {
		if interval := eval.Bootstrap(valuesOf(reports, figure)); interval != nil {
			intervals[figure] = *interval
		}
	}
	return intervals
}
