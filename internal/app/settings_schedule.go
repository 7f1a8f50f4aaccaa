package app

import (
	"time"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/notify"
	"jobsift/internal/words"
)

// SyncInterval is the time between the syncs of a schedule; 0 if it has none.
func SyncInterval(schedule config.Schedule) (time.Duration, error) {
	if schedule.Every == "" {
		return 0, nil
	}
	every, err := time.ParseDuration(schedule.Every)
	if err != nil || every < time.Second {
		return 0, job.Errorf(job.InvalidArgument, "%q is not a time between syncs", words.Clip(schedule.Every, 40)).
			WithHint("Write one such as 6h.")
	}
	return every, nil
}

func checkSchedule(schedule config.Schedule) error {
	if _, err := SyncInterval(schedule); err != nil || schedule.Webhook == "" {
		return err
	}
	_, err := notify.Parse(schedule.Webhook)
	return err
}
