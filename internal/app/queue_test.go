package app

import (
	"context"
	"testing"
	"time"

	"jobsift/internal/job"
)

func TestAClientsReadWaitsForAPlaceAndTheOwnersDoesNot(t *testing.T) {
	a := newTestApp(t).App
	var leave func()
	for range readersAtOnce {
		leave, _ = a.queue(t.Context(), RankJobs.Op)
	}
	hurried, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := CorpusStats.Call(hurried, a, overMCP, struct{}{}); !job.HasCode(err, job.Timeout) {
		t.Errorf("with every place taken: %v", err)
	}
	if _, err := CorpusStats.Call(t.Context(), a, Caller{Surface: "web", Owner: true}, struct{}{}); err != nil {
		t.Errorf("the owner: %v", err)
	}
	leave()
	if _, err := CorpusStats.Call(t.Context(), a, overMCP, struct{}{}); err != nil {
		t.Errorf("with a place free: %v", err)
	}
}
