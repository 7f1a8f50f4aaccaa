package profile

import (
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
	fields := FieldsOf(p)
	for _, change := range changes {
		if err := apply(fields, change); err != nil {
			return p, err
		}
	}
	return Overlay(job.Profile{Career: p.Career}, fields)
}

func apply(tree Fields, change string) error {
	key, text, ok := strings.Cut(change, "=")
	key = strings.TrimSpace(key)
	text = strings.TrimSpace(text)
	if !ok {
		return job.Errorf(job.InvalidArgument, "%q is not a change", words.Clip(change, 60)).
			WithHint("Write KEY=VALUE, KEY+=ENTRY or KEY-=ENTRY.")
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
			return job.Errorf(job.NotFound, "%s does not hold %q", words.Clip(list, 60), words.Clip(text, 60)).
				WithHint("See %s.", message.Do("get_candidate_profile"))
		}
		tree[list] = kept
		return nil
	}
	var value any
	property := schema().Properties[key]
	isText := property != nil && property.Type == "string" || key == "minimum_salary" && !strings.HasPrefix(text, "{")
	if text != "" && (isText || yaml.Unmarshal([]byte(text), &value) != nil) {
		value = text
	}
	if outer, inner, nested := strings.Cut(key, "."); nested {
		object, _ := tree[outer].(map[string]any)
		if object == nil {
			object = map[string]any{}
		}
		object[inner] = value
		if value == nil {
			delete(object, inner)
		}
		key = outer
		value = object
	}
	if value != nil {
		delete(tree, alternatives[key])
	}
	tree[key] = value
	return nil
}
