package source

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// Key is a setting under [sources] that a kind needs from its user. Declaring one in Kind.Keys is all that it takes:
// the settings file, the environment, the settings page and the reference follow.
type Key struct {
	// Name ends in "_key" for a secret, which is never shown again.
	Name string
	// Env is the variable that overrules the file.
	Env string
	// Label names it on the settings page, and Doc in the reference.
	Label, Doc string
}

// DeclaredKeys gives the keys of every kind.
func DeclaredKeys() (keys []Key) {
	for _, kind := range Kinds {
		keys = append(keys, kind.Keys...)
	}
	return keys
}

// CheckKeys gives an error unless the keys that the kind needs are set.
func (k *Kind) CheckKeys(keys Keys) error {
	if !slices.ContainsFunc(k.Keys, func(key Key) bool { return keys[key.Name] == "" }) {
		return nil
	}
	var settings []message.Message
	for _, key := range k.Keys {
		settings = append(settings, message.New("%s", message.Setting("sources."+key.Name, "")))
	}
	return job.Errorf(job.InvalidArgument, "%s needs your own key", k.Name).
		WithHint("Get a free key at %s, then set %s.", k.KeysFrom, message.Join(" and ", settings...))
}
