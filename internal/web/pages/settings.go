package pages

import (
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/config"
)

var settingLabels = map[string]struct{ name, example string }{
	"model.name": {"Chat model", ""}, "model.embedding_model": {"Embedding model", "Optional"},
	"model.base_url": {"Endpoint", "OpenAI's; for Ollama, http://localhost:11434/v1"}, "model.api_key": {"Key", ""},
}

// sourceKeyLabel is "" for a setting that is no source's key.
func sourceKeyLabel(setting string) string {
	for _, key := range new(config.Sources).Keys() {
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
	File           string
	Model, Sources []settingField
}

var settingsView = newView[settingsPage]("settings.html")

func showSettings(v *visit) error {
	out, err := call(v, app.GetSettings, struct{}{})
	if err != nil {
		return err
	}
	page := settingsPage{File: out.File}
	for _, s := range out.Settings {
		if v.r.PostForm.Has(s.Key) && !s.Secret {
			s.Value = v.field(s.Key)
		}
		if field := (settingField{s, settingLabels[s.Key].name, settingLabels[s.Key].example}); strings.HasPrefix(s.Key, "model.") {
			page.Model = append(page.Model, field)
		} else {
			field.Label = sourceKeyLabel(s.Key)
			page.Sources = append(page.Sources, field)
		}
	}
	return settingsView.render(v, "Settings", page)
}

func saveSettings(v *visit) error {
	current, err := call(v, app.GetSettings, struct{}{})
	if err != nil {
		return err
	}
	values := map[string]string{}
	for _, s := range current.Settings {
		// A secret is never shown, so an empty field means that it stays.
		if v.r.PostForm.Has(s.Key) && (!s.Secret || v.field(s.Key) != "" || v.checked("remove."+s.Key)) {
			values[s.Key] = v.field(s.Key)
		}
	}
	if _, err := call(v, app.SaveSettings, app.SettingsInput{Values: values}); err != nil {
		v.refuse(err)
		return showSettings(v)
	}
	v.say("The settings are saved, and in use.")
	return v.back("/app/settings")
}
