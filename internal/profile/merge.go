package profile

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/strictjson"
	"jobsift/internal/words"
)

// Fields are some of a profile's keys, with their values as JSON has them. A nil value clears its key.
type Fields = strictjson.Object

// alternatives pairs the keys that say the same thing, of which a profile has one.
var alternatives = map[string]string{
	"radius_km": "radius_miles", "radius_miles": "radius_km",
	"minimum_salary": "minimum_salary_brl", "minimum_salary_brl": "minimum_salary",
}

// FieldsOf gives the keys that a profile sets.
func FieldsOf(p job.Profile) Fields {
	fields := Fields{}
	if encoded, err := json.Marshal(p); err == nil {
		_ = json.Unmarshal(encoded, &fields) // What was just encoded decodes.
	}
	return fields
}

// Overlay gives a checked profile that has some fields, and for every other key what base has.
func Overlay(base job.Profile, fields Fields) (job.Profile, error) {
	all := FieldsOf(base)
	for key, value := range fields {
		if value != nil {
			delete(all, alternatives[key])
		}
	}
	maps.Copy(all, fields)
	// Pay in words is read last: its currency may be that of the person's place.
	pay, inWords := payInWords(all["minimum_salary"])
	if inWords {
		delete(all, "minimum_salary")
	}
	p := job.Profile{Career: base.Career}
	err := strictjson.Decode(strictjson.Decoder{Schema: schema(), Forgiving: true}, all, &p)
	if err == nil && inWords {
		p.MinimumSalary, err = ParsePay(pay, p.Locations)
	}
	if err != nil {
		return base, err
	}
	return Check(p)
}

// resumeKeys are the keys that a resume can give, and growingKeys the lists among them that only gain by more entries.
var (
	resumeKeys  = []string{"target_titles", "skills", "years_experience", "seniority", "locations", "languages", "credentials", "licensed_in"}
	growingKeys = []string{"skills", "languages", "credentials", "licensed_in"}
)

// MergeResume brings a stored profile up to date with what a resume suggests. earlier is what the resume before it
// suggested, if any: where the stored profile differs from that, the person has changed it, and their change stays.
// overruled lists the keys whose stored value was kept against the resume's.
func MergeResume(stored, earlier, suggested job.Profile) (merged job.Profile, overruled []Change, err error) {
	have := FieldsOf(stored)
	before := FieldsOf(earlier)
	now := FieldsOf(suggested)
	fields := Fields{}
	for _, key := range resumeKeys {
		switch {
		case reflect.DeepEqual(before[key], now[key]):
		case reflect.DeepEqual(have[key], before[key]):
			// A resume that names no place does not say that the person has none.
			if now[key] != nil || key != "locations" {
				fields[key] = now[key]
			}
		case slices.Contains(growingKeys, key), key == "target_titles" && before[key] != nil:
			fields[key] = mergeLists(texts(have[key]), texts(before[key]), texts(now[key]))
		case key == "locations" && holdsPlaces(stored.Locations, suggested.Locations):
		case now[key] != nil && !reflect.DeepEqual(have[key], now[key]):
			overruled = append(overruled, Change{Key: key, Before: describe(have[key]), After: describe(now[key])})
		}
	}
	merged, err = Overlay(stored, fields)
	return merged, overruled, err
}

// holdsPlaces reports whether some locations name every place that others do, however they are spelt.
func holdsPlaces(locations, others []string) bool {
	places := place.Parse(strings.Join(locations, "; "))
	return !slices.ContainsFunc(place.Parse(strings.Join(others, "; ")), func(p job.Place) bool { return !slices.Contains(places, p) })
}

// mergeLists gives what the person added, then what the resume has now, less what the person removed.
func mergeLists(have, before, now []string) []any {
	removed := missingFrom(have, before)
	merged := []any{}
	for _, entry := range slices.Concat(missingFrom(before, have), missingFrom(removed, now)) {
		merged = append(merged, entry)
	}
	return merged
}

// missingFrom gives the entries that a list lacks.
func missingFrom(list, entries []string) []string {
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		return slices.ContainsFunc(list, func(has string) bool { return words.Key(has) == words.Key(entry) })
	})
}

func texts(list any) []string {
	entries, _ := list.([]any)
	var all []string
	for _, entry := range entries {
		all = append(all, fmt.Sprint(entry))
	}
	return all
}

// Change is how one key differs between two profiles: by its entries for a list, else by its two values.
type Change struct {
	Key     string   `json:"key"`
	Before  string   `json:"before,omitempty"`
	After   string   `json:"after,omitempty"`
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

// Changes gives the differences between two profiles, in the order of the keys.
func Changes(before, after job.Profile) []Change {
	was := FieldsOf(before)
	is := FieldsOf(after)
	var changes []Change
	for _, key := range Keys() {
		if reflect.DeepEqual(was[key], is[key]) {
			continue
		}
		change := Change{Key: key, Added: missingFrom(texts(was[key]), texts(is[key])), Removed: missingFrom(texts(is[key]), texts(was[key]))}
		if len(change.Added)+len(change.Removed) == 0 {
			change = Change{Key: key, Before: describe(was[key]), After: describe(is[key])}
		}
		changes = append(changes, change)
	}
	return changes
}

func describe(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return job.Amount(value)
	case []any:
		return strings.Join(texts(value), "; ")
	case Fields:
		var parts []string
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, key+" "+describe(value[key]))
		}
		return strings.Join(parts, ", ")
	}
	return fmt.Sprint(value)
}
