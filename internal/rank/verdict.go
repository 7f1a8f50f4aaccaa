package rank

// ModelVerdict is a model's reading of one job.
type ModelVerdict struct {
	Score float64 `json:"score"`
}
