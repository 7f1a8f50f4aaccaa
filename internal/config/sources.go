package config

import "reflect"

// Sources holds what some sources need from their user, and the limits of a sync.
type Sources struct {
	AdzunaAppID      string `toml:"adzuna_app_id" env:"ADZUNA_APP_ID" key:"Adzuna application id" doc:"Your application id from developer.adzuna.com."`
	AdzunaAppKey     string `toml:"adzuna_app_key" env:"ADZUNA_APP_KEY" key:"Adzuna key" doc:"Its key."`
	USAJobsKey       string `toml:"usajobs_key" env:"USAJOBS_API_KEY" key:"USAJOBS key" doc:"Your key from developer.usajobs.gov."`
	USAJobsEmail     string `toml:"usajobs_email" env:"USAJOBS_EMAIL" key:"USAJOBS e-mail address" doc:"The e-mail address that the USAJOBS key was issued to."`
	FranceTravailID  string `toml:"francetravail_id" env:"FRANCETRAVAIL_CLIENT_ID" key:"France Travail client id" doc:"Your client id from francetravail.io."`
	FranceTravailKey string `toml:"francetravail_key" env:"FRANCETRAVAIL_CLIENT_SECRET" key:"France Travail secret" doc:"Its secret."`
	ReedKey          string `toml:"reed_key" env:"REED_API_KEY" key:"Reed key" doc:"Your key from reed.co.uk/developers."`
	Endpoint         string `toml:"endpoint" env:"JOBSIFT_SOURCES_ENDPOINT" doc:"A scheme and host that replace those of every source without an endpoint of its own, for a mirror or a test."`
	TimeoutSeconds   int    `toml:"timeout_seconds" doc:"How long one request to a source may take; 30 unless set."`
	MaxReplyMB       int    `toml:"max_reply_mb" doc:"The largest reply from a source, after decompression; 64 unless set."`
	MaxDetails       int    `toml:"max_details" doc:"The most descriptions fetched from one source in one sync, where each takes a request; unless set, 200 from a board and 60 from a search."`
}

// SourceKey is a setting that a source needs. The tag "key" makes a field one, and gives its label.
type SourceKey struct {
	// Name is the setting's name under [sources].
	Name, Label string
	Value       *string
}

// Keys gives every SourceKey.
func (s *Sources) Keys() (keys []SourceKey) {
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		if label := field.Tag.Get("key"); label != "" {
			keys = append(keys, SourceKey{field.Tag.Get("toml"), label, value.Addr().Interface().(*string)})
		}
	}
	return keys
}
