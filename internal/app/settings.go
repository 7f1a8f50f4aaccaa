package app

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/sanitize"
	"jobsift/internal/source"
	"jobsift/internal/words"
)

const (
	endpointKey    = "model.base_url"
	modelSecretKey = "model.api_key"
	currencyKey    = "model.price_currency"
	webhookKey     = "schedule.webhook"
	longestSetting = 1000
)

// changeable are the settings that can be saved while the App runs: those of a model, a keyed source and the schedule.
func changeable(c *config.Config) map[string]*string {
	settings := map[string]*string{
		"model.name": &c.Model.Name, "model.embedding_model": &c.Model.EmbeddingModel, endpointKey: &c.Model.BaseURL, modelSecretKey: &c.Model.APIKey,
		currencyKey: &c.Model.PriceCurrency, "schedule.every": &c.Schedule.Every, webhookKey: &c.Schedule.Webhook,
	}
	for _, key := range source.DeclaredKeys() {
		// A copy, because every Config shares the map of keys.
		settings["sources."+key.Name] = new(c.Sources.Keys[key.Name])
	}
	return settings
}

// savedSettings holds what was loaded after the last save. Config itself never changes, so it is read without a lock.
type savedSettings struct {
	mu     sync.Mutex
	loaded *config.Config
}

// Settings is Config, with the changeable settings as they were last saved.
func (a *App) Settings() config.Config {
	saved := &a.savedSettings
	settings := a.Config
	saved.mu.Lock()
	defer saved.mu.Unlock()
	if saved.loaded != nil {
		settings.Sources.Keys = saved.loaded.Sources.Keys
		from := changeable(saved.loaded)
		for key, value := range changeable(&settings) {
			*value = *from[key]
		}
		for key, price := range prices(&settings) {
			*price = *prices(saved.loaded)[key]
		}
	}
	return settings
}

// Setting is a changeable setting. A secret's value is never given.
type Setting struct {
	Key    string `json:"key"`
	Value  string `json:"value,omitempty"`
	Secret bool   `json:"secret"`
	Set    bool   `json:"set"`
	// Env is the variable that overrules the file, if one does.
	Env string `json:"env,omitempty"`
}

// SettingsOutput lists the changeable settings, and names their file.
type SettingsOutput struct {
	File     string    `json:"file"`
	Settings []Setting `json:"settings"`
}

// GetSettings gives the settings of the model and of keyed sources.
var GetSettings = Define(Spec{Name: "get_settings", Title: "Get the settings", Description: "Gives the model's settings and which keys are set, but never a key."},
	func(a *App, _ context.Context, _ struct{}) (SettingsOutput, error) { return a.listSettings(), nil })

func (a *App) listSettings() SettingsOutput {
	out := SettingsOutput{File: a.settingsFile()}
	settings := a.Settings()
	values := changeable(&settings)
	for _, s := range settings.Settings() {
		value := values[s.Key]
		if price := prices(&settings)[s.Key]; price != nil {
			value = new(priceText(*price))
		}
		if value == nil {
			continue
		}
		row := Setting{Key: s.Key, Secret: strings.HasSuffix(s.Key, "_key") || s.Key == webhookKey, Set: *value != ""}
		if !row.Secret {
			row.Value = *value
		}
		// The file beats the OPENAI_ variables, so a value from them can be replaced here.
		if row.Set && os.Getenv(s.Env) == *value && s.Key != endpointKey && s.Key != modelSecretKey {
			row.Env = s.Env
		}
		out.Settings = append(out.Settings, row)
	}
	return out
}

// SettingsInput holds new values by key. An empty one unsets its key.
type SettingsInput struct {
	Values map[string]string `json:"values"`
}

// SaveSettings writes settings to their file and puts them to use.
var SaveSettings = Define(Spec{
	Name: "save_settings", Title: "Save settings", Writes: true, Destructive: true,
	Description: "Writes the model's settings or a source's key to the settings file. A new endpoint never inherits the stored key.",
}, (*App).saveSettings)

func (a *App) saveSettings(_ context.Context, in SettingsInput) (SettingsOutput, error) {
	wanted := a.Settings()
	fields := changeable(&wanted)
	values, err := checkPrices(in.Values)
	if err != nil {
		return SettingsOutput{}, err
	}
	for key, value := range values {
		if prices(&wanted)[key] != nil {
			continue
		}
		if fields[key] == nil {
			return SettingsOutput{}, job.Errorf(job.InvalidArgument, "%q cannot be set here", words.Clip(key, 60)).
				WithHint("These can: %s.", strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		if len(value) > longestSetting || sanitize.Printable(value) != value || strings.ContainsAny(value, "\n\t") {
			return SettingsOutput{}, job.Errorf(job.InvalidArgument, "%s must be one short line of text", key).WithHint("Paste it again, with nothing around it.")
		}
		*fields[key] = value
	}
	if _, err := llm.NewEndpoint(wanted.Model, a.Store, a.Now); err != nil {
		return SettingsOutput{}, err
	}
	if err := checkSchedule(wanted.Schedule); err != nil {
		return SettingsOutput{}, err
	}
	if err := a.savedSettings.save(a.settingsFile(), values); err != nil {
		return SettingsOutput{}, err
	}
	return a.listSettings(), nil
}

func (a *App) settingsFile() string { return cmp.Or(a.Config.File, config.Path()) }

func (s *savedSettings) save(path string, values map[string]string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := config.LoadFile(path); err != nil {
		return err
	}
	if err := config.Save(path, values); err != nil {
		return err
	}
	loaded, err := config.LoadFile(path)
	if err == nil {
		s.loaded = &loaded
	}
	return err
}
