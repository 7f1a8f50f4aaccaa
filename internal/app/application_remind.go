package app

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/notify"
	"jobsift/internal/store"
)

// RemindInput says where to post.
type RemindInput struct {
	URL string `json:"url"`
}

// Reminded counts the follow-ups that were posted.
type Reminded struct {
	FollowUps int `json:"follow_ups"`
}

// RemindOfFollowUps posts the follow-ups that are due. Like Notify, it is the owner's alone.
var RemindOfFollowUps = Define(Spec{
	Name: "remind_of_follow_ups", Title: "Post the follow-ups that are due", OpenWorld: true, Writes: true,
	Description: "Posts the title, company and link of each application whose follow-up is due to a webhook, at most once a day.",
}, (*App).remindOfFollowUps)

func (a *App) remindOfFollowUps(ctx context.Context, in RemindInput) (Reminded, error) {
	hook, err := notify.Parse(in.URL)
	if err != nil {
		return Reminded{}, err
	}
	due, err := a.listApplications(ctx, ApplicationsInput{Due: true})
	if err != nil || len(due.Applications) == 0 {
		return Reminded{}, err
	}
	// A watch cursor holds the day of the last reminder. Its name must not give the address away, which is a secret.
	now := a.Now()
	cursor := fmt.Sprintf("follow-ups:%.6x", sha256.Sum256([]byte(in.URL)))
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC).Unix()
	if last, err := a.Store.WatchPosition(ctx, cursor); err != nil || last >= today {
		return Reminded{}, err
	}
	items := make([]notify.Item, len(due.Applications))
	for i, application := range due.Applications {
		items[i].Summary = job.Summary{Title: application.Title, Company: application.Company, URL: application.URL}
	}
	if _, err := hook.Post(ctx, fmt.Sprintf("jobsift: %d to follow up", len(items)), items); err != nil {
		return Reminded{}, err
	}
	return Reminded{len(items)}, a.Store.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.MoveWatchCursor(ctx, cursor, today, now)
		return err
	})
}
