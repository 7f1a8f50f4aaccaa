package rank

// ModelVerdict is a model's reading of one job. Package rerank makes it.
type ModelVerdict struct {
	Score    float64 `json:"score"`
	Reasons  []Point `json:"reasons"`
	Concerns []Point `json:"concerns"`
	// Unverified counts the points that were left out.
	Unverified int `json:"unverified,omitempty" jsonschema:"How many points were left out because their quote is not in the posting"`
}

// Point is a reason or a concern. Its quote, if it has one, was found in the posting.
type Point struct {
	Text  string `json:"text"`
	Quote string `json:"quote,omitempty"`
}

// The names of the model's stages, which are also the kinds of their entries in the cache.
const (
	StageTriage   = "triage"
	StageRead     = "read"
	StageAgent    = "agent"
	StageSemantic = "semantic"
)
