package recall

// Report says how well one profile was served, or gives the mean of several.
type Report struct {
	Profile string `json:"profile"`
	// Relevant counts the postings that recall is taken over: those graded 2, or 1 where none is.
	Relevant  int       `json:"relevant"`
	Stages    []Stage   `json:"stages"`
	Precision *float64  `json:"precision_at_10,omitempty"`
	NDCG      *float64  `json:"ndcg_at_10,omitempty"`
	Learning  *Learning `json:"learning,omitempty"`
	Lost      []Lost    `json:"lost"`
	Warnings  []string  `json:"warnings,omitempty"`
}

// Stage is what was left after one stage of the ranking.
type Stage struct {
	Stage  string  `json:"stage"`
	Kept   int     `json:"kept"`
	Recall float64 `json:"recall"`
	// Best is the most recall that so many postings could hold.
	Best float64 `json:"best_possible"`
}

// Learning compares nDCG@10 on the rows that were not marked, without and with the marks.
type Learning struct {
	Marks  int     `json:"marks"`
	Before float64 `json:"ndcg_before"`
	After  float64 `json:"ndcg_after"`
}

// Lost is a relevant posting that did not reach the last stage.
type Lost struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Company string `json:"company"`
	// Gate is a gate's name, or the stage that cut it, or not_in_store.
	Gate string `json:"gate"`
	Why  string `json:"why"`
}

// Mean averages reports, each profile counting alike. Counts are summed.
func Mean(reports []Report) Report {
	mean, n := Report{Profile: "mean"}, float64(len(reports))
	add := func(sum **float64, value *float64) {
		if value != nil && *sum == nil {
			*sum = new(0.0)
		}
		if value != nil {
			**sum += *value / n
		}
	}
	for _, r := range reports {
		mean.Relevant += r.Relevant
		for i, s := range r.Stages {
			if i == len(mean.Stages) {
				mean.Stages = append(mean.Stages, Stage{Stage: s.Stage})
			}
			sum := &mean.Stages[i]
			sum.Kept, sum.Recall, sum.Best = sum.Kept+s.Kept, sum.Recall+s.Recall/n, sum.Best+s.Best/n
		}
		add(&mean.Precision, r.Precision)
		add(&mean.NDCG, r.NDCG)
		if l := r.Learning; l != nil {
			if mean.Learning == nil {
				mean.Learning = &Learning{}
			}
			*mean.Learning = Learning{max(mean.Learning.Marks, l.Marks), mean.Learning.Before + l.Before/n, mean.Learning.After + l.After/n}
		}
	}
	return mean
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
