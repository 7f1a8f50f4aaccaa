package config

import (
	"reflect"

	"jobsift/internal/words"
)

// Setting describes one key of the file. Only text settings can come from the environment.
type Setting struct {
	Key, Env, Doc string
	value         reflect.Value
}

// Settings lists every key, in the order of declaration.
func (c *Config) Settings() []Setting { return settingsOf(reflect.ValueOf(c).Elem(), "") }

func settingsOf(section reflect.Value, prefix string) []Setting {
	var all []Setting
	for field, value := range section.Fields() {
		key := prefix + field.Tag.Get("toml")
		if key == "-" {
			continue
		}
		if value.Kind() == reflect.Struct {
			all = append(all, settingsOf(value, key+".")...)
		} else {
			all = append(all, Setting{key, field.Tag.Get("env"), field.Tag.Get("doc"), value})
		}
	}
	return all
}

// kindOf says how a setting's value is written; "" for a key that is no setting.
func kindOf(key string) string {
	for _, setting := range new(Config).Settings() {
		if setting.Key == key {
			return map[reflect.Kind]string{
				reflect.String: "text in quotes", reflect.Int: "a whole number, without quotes", reflect.Float64: "a number, without quotes", reflect.Slice: `a list, as ["a", "b"]`,
			}[setting.value.Kind()]
		}
	}
	return ""
}

func nearestKey(key string) string {
	var keys []string
	for _, setting := range new(Config).Settings() {
		keys = append(keys, setting.Key)
	}
	return words.Nearest(key, keys)
}
