package config

import (
	"reflect"

	"jobsift/internal/source"
	"jobsift/internal/words"
)

// Setting describes one key of the file. Only text settings can come from the environment.
type Setting struct {
	Key, Env, Doc string
	kind          reflect.Kind
	setText       func(string)
}

// Settings lists every key, in the order of declaration.
func (c *Config) Settings() []Setting { return settingsOf(reflect.ValueOf(c).Elem(), "") }

func settingsOf(section reflect.Value, prefix string) []Setting {
	var all []Setting
	for field, value := range section.Fields() {
		name := field.Tag.Get("toml")
		keys, holdsKeys := reflect.TypeAssert[*source.Keys](value.Addr())
		switch {
		case holdsKeys:
			all = append(all, keySettings(keys)...)
		case name == "-":
		case value.Kind() == reflect.Struct:
			all = append(all, settingsOf(value, prefix+name+".")...)
		default:
			all = append(all, Setting{
				Key: prefix + name, Env: field.Tag.Get("env"), Doc: field.Tag.Get("doc"),
				kind: value.Kind(), setText: value.SetString,
			})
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
			}[setting.kind]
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
