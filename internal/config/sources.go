package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jobsift/internal/source"
)

// Sources holds what some sources need from their user, and the limits of a sync.
type Sources struct {
	// Keys holds the settings that the kinds of source declare. Copies of a Config share it, so it never changes once loaded.
	Keys           source.Keys `toml:"-"`
	Endpoint       string      `toml:"endpoint" env:"JOBSIFT_SOURCES_ENDPOINT" doc:"A scheme and host that replace those of every source without an endpoint of its own, for a mirror or a test."`
	TimeoutSeconds int         `toml:"timeout_seconds" doc:"How long one request to a source may take; 30 unless set."`
	MaxReplyMB     int         `toml:"max_reply_mb" doc:"The largest reply from a source, after decompression; 64 unless set."`
	MaxDetails     int         `toml:"max_details" doc:"The most descriptions fetched from one source in one sync, where each takes a request; unless set, 200 from a board and 60 from a search."`
}

// keySettings gives a Setting for each key that a kind of source declares.
func keySettings(keys *source.Keys) (all []Setting) {
	for _, key := range source.DeclaredKeys() {
		all = append(all, Setting{
			Key: "sources." + key.Name, Env: key.Env, Doc: key.Doc,
			kind: reflect.String, setText: func(value string) { (*keys)[key.Name] = value },
		})
	}
	return all
}

func isSourceKey(name string) bool {
	return slices.ContainsFunc(source.DeclaredKeys(), func(key source.Key) bool { return strings.EqualFold(key.Name, name) })
}

// readKeys reads the keys in a settings file, which have no field to be decoded into.
func readKeys(text string) (source.Keys, error) {
	var file struct{ Sources map[string]any }
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	keys := source.Keys{}
	for name, value := range file.Sources {
		if !isSourceKey(name) {
			continue
		}
		secret, isText := value.(string)
		if !isText {
			return nil, fmt.Errorf("sources.%s must be text in quotes", name)
		}
		keys[strings.ToLower(name)] = secret
	}
	return keys, nil
}
