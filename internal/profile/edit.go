package profile

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

// Edit applies changes, in order. KEY=VALUE sets a key to a value in YAML, and KEY= clears it;
// KEY+=ENTRY adds to a list and KEY-=ENTRY takes from it. A dot reaches into minimum_salary and exchange_rates.
func Edit(p job.Profile, changes []string) (job.Profile, error) {
	var tree map[string]any
	encoded, err := json.Marshal(p)
	if err == nil {
		err = json.Unmarshal(encoded, &tree)
	}
	for i := 0; err == nil && i < len(changes); i++ {
		err = apply(tree, changes[i])
	}
	if err == nil {
		encoded, err = json.Marshal(tree)
	}
	if err != nil {
		return p, err
	}
	return Decode("the change", encoded)
}

func apply(tree map[string]any, change string) error {
	key, text, ok := strings.Cut(change, "=")
	if key, text = strings.TrimSpace(key), strings.TrimSpace(text); !ok {
		return job.Errorf(job.InvalidArgument, "%q is not a change", words.Clip(change, 60)).WithHint("Write KEY=VALUE, KEY+=ENTRY or KEY-=ENTRY.")
	}
	if list := strings.TrimRight(key, "+-"); list != key {
		entries, _ := tree[list].([]any)
		kept := slices.DeleteFunc(slices.Clone(entries), func(entry any) bool {
			has, _ := entry.(string)
			return words.Key(has) == words.Key(text)
		})
		if strings.HasSuffix(key, "+") {
			kept = append(kept, text)
		} else if len(kept) == len(entries) {
			return job.Errorf(job.NotFound, "%s does not hold %q", words.Clip(list, 60), words.Clip(text, 60)).WithHint("See %s.", message.Do("get_candidate_profile"))
		}
		tree[list] = kept
		return nil
	}
	var value any
	if want := keysOf(reflect.TypeFor[job.Profile]())[key]; text != "" && (want != nil && want.Kind() == reflect.String || yaml.Unmarshal([]byte(text), &value) != nil) {
		value = text
	}
	if outer, inner, nested := strings.Cut(key, "."); nested {
		object, _ := tree[outer].(map[string]any)
		if object == nil {
			object = map[string]any{}
		}
		if object[inner] = value; value == nil {
			delete(object, inner)
		}
		key, value = outer, object
	}
	tree[key] = value
	return nil
}
