package recall

import (
	"context"
	"slices"

	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// lost says where each relevant posting that missed the last stage left the ranking.
func (t Trial) lost(ctx context.Context, st *store.Reader, m *measurement, ranked []string) ([]Lost, error) {
	matcher, err := rank.NewMatcher(ctx, st, t.Request)
	if err != nil {
		return nil, err
	}
	var all []Lost
	for _, judgement := range t.Judgements {
		id := judgement.PostingID
		if judgement.Grade < m.RecallFrom || slices.Contains(m.kept, id) {
			continue
		}
		if id == "" {
			all = append(all, Lost{Gate: "not_in_store", Why: judgement.Problem})
			continue
		}
		j, err := st.JobByN(ctx, judgement.JobN)
		if err != nil {
			return nil, err
		}
		lost := Lost{ID: j.ID, Title: j.Title, Company: j.Company, Gate: m.cutBy[id]}
		switch drop := matcher.Judge(j, match.Text{}).DroppedBy; {
		case drop != nil:
			lost.Gate = string(drop.Gate)
			lost.Why = message.New("%s", drop.Why)
		case lost.Gate == "":
			lost.Gate = "prefilter"
			lost.Why = message.New("the index did not offer it")
		default:
			lost.Why = message.New("ranked %d", slices.Index(ranked, id)+1)
		}
		all = append(all, lost)
	}
	return all, nil
}
