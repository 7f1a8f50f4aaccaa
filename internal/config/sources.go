package config

// Sources holds what some sources need from their user, and the limits of a sync.
type Sources struct {
	AdzunaAppID    string `toml:"adzuna_app_id" env:"ADZUNA_APP_ID" doc:"Your application id from developer.adzuna.com."`
	AdzunaAppKey   string `toml:"adzuna_app_key" env:"ADZUNA_APP_KEY" doc:"Its key."`
	USAJobsKey     string `toml:"usajobs_key" env:"USAJOBS_API_KEY" doc:"Your key from developer.usajobs.gov."`
	USAJobsEmail   string `toml:"usajobs_email" env:"USAJOBS_EMAIL" doc:"The e-mail address that the USAJOBS key was issued to."`
	Endpoint       string `toml:"endpoint" env:"JOBSIFT_SOURCES_ENDPOINT" doc:"A scheme and host that replace those of every source without an endpoint of its own, for a mirror or a test."`
	TimeoutSeconds int    `toml:"timeout_seconds" doc:"How long one request to a source may take; 30 unless set."`
	MaxReplyMB     int    `toml:"max_reply_mb" doc:"The largest reply from a source, after decompression; 64 unless set."`
	MaxDetails     int    `toml:"max_details" doc:"The most descriptions fetched from one board in one sync, where each takes a request; 200 unless set."`
}
