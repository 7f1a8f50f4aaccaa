package config

// Schedule says what serve and open do by themselves, where their flags do not.
type Schedule struct {
	Every   string `toml:"every" doc:"How often a running server syncs the sources, such as 6h; never unless set."`
	Webhook string `toml:"webhook" doc:"A Slack, Discord or ntfy webhook, to which it then posts the new jobs and the follow-ups that are due."`
}
