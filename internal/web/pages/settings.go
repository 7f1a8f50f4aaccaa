package pages

import (
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/web/locale"
	"jobsift/internal/words"
)

var settingLabels = map[string]struct{ name, example string }{
	"model.name":            {"Chat model", ""},
	"model.embedding_model": {"Embedding model", "Optional"},
	"model.base_url":        {"Address", "OpenAI's; for Ollama, http://localhost:11434/v1"},
	"model.api_key":         {"Key", ""},
	"model.input_price":     {"Tokens sent", "0.15"},
	"model.output_price":    {"Tokens received", "0.60"},
	"model.embedding_price": {"Tokens embedded", "0.02"},
	"schedule.webhook":      {"Post new jobs to a Slack, Discord or ntfy address", "https://ntfy.sh/a-topic-of-your-own"},
	"model.price_currency":  {"Currency", "USD"},
}

// sourceKeyLabel is "" for a setting that is no source's key.
func sourceKeyLabel(setting string) string {
	for _, key := range source.DeclaredKeys() {
		if "sources."+key.Name == setting {
			return key.Label
		}
	}
	return ""
}

type settingField struct {
	app.Setting
	Label, Example string
}

type settingsPage struct {
	File                   string
	Model, Prices, Sources []settingField
	Webhook                settingField
	Intervals              []choice
	// Language is the tag of the one that was chosen; "" leaves it to the browser.
	Language   string
	Languages  []*locale.Locale
	Taxonomies []store.Taxonomy
}

var settingsView = newView[settingsPage]("settings.html")

func showSettings(v *visit) error {
	out, err := call(v, app.GetSettings, struct{}{})
	if err != nil {
		return err
	}
	added, err := call(v, app.ListTaxonomies, struct{}{})
	if err != nil {
		return err
	}
	page := settingsPage{File: out.File, Taxonomies: added.Taxonomies, Language: v.cookie(languageCookie), Languages: locale.All()}
	for _, s := range out.Settings {
		field := settingField{s, settingLabels[s.Key].name, settingLabels[s.Key].example}
		switch {
		case s.Key == "schedule.every":
			page.Intervals = intervalChoices(s.Value)
		case s.Key == "schedule.webhook":
			page.Webhook = field
		case strings.Contains(s.Key, "price"):
			page.Prices = append(page.Prices, field)
		case strings.HasPrefix(s.Key, "model."):
			page.Model = append(page.Model, field)
		default:
			field.Label = sourceKeyLabel(s.Key)
			page.Sources = append(page.Sources, field)
		}
	}
	return settingsView.render(v, "Settings", page)
}

// intervalChoices also offers an interval that was written into the settings file.
func intervalChoices(chosen string) []choice {
	intervals := []string{"", "1h", "6h", "24h"}
	if !slices.Contains(intervals, chosen) {
		intervals = append(intervals, chosen)
	}
	return choices(intervals, chosen)
}

func chooseLanguage(v *visit) error {
	v.setCookie(languageCookie, words.Clip(v.field("language"), 20), yearSeconds)
	return v.redirect("/app/settings")
}

func saveSettings(v *visit) error {
	current, err := call(v, app.GetSettings, struct{}{})
	if err != nil {
		return err
	}
	values := map[string]string{}
	for _, s := range current.Settings {
		// A secret is never shown, so an empty field means that it stays.
		if !s.Secret && v.changed(s.Key) || s.Secret && v.field(s.Key) != "" || v.checked("remove."+s.Key) {
			values[s.Key] = v.field(s.Key)
		}
	}
	if _, err := call(v, app.SaveSettings, app.SettingsInput{Values: values}); err != nil {
		return err
	}
	v.say("The settings are saved, and in use.")
	return v.back("/app/settings")
}
