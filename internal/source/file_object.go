package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"jobsift/internal/spreadsheet"
)

// labelKeys are the keys that hold the text of an object such as {"id": 7, "name": "Acme"}.
var labelKeys = []string{"name", "display_name", "displayName", "label", "text", "html", "rendered", "formatted", "raw", "value"}

// flatten fills a row from an object's keys and those of the objects in it, and reports whether it holds objects or arrays.
func (j *jsonReader) flatten(r *row, prefix string, object gjson.Result) (nested bool) {
	object.ForEach(func(key, v gjson.Result) bool {
		name := prefix + key.Str
		c := j.mapping.key(name)
		if v.Type != gjson.JSON {
			r.set(c, scalar(v))
			return true
		}
		nested = true
		if c.field != noField {
			if text := j.words(v, c.field); text != "" {
				r.set(c, text)
			}
		} else if c.Example == "" && v.IsArray() {
			r.set(c, j.words(v, noField))
		}
		if v.IsObject() && strings.Count(name, ".") < 2 && len(v.Raw) < spreadsheet.MaxRow {
			j.flatten(r, name+".", v)
		}
		return true
	})
	return nested
}

func scalar(v gjson.Result) string {
	if v.Type != gjson.Number {
		return strings.TrimSpace(v.String())
	}
	if _, decimals, _ := strings.Cut(v.Raw, "."); len(decimals) == 3 {
		return strconv.FormatFloat(v.Num, 'f', 4, 64) // three decimals would be read as a group of thousands
	}
	return v.Raw
}

// words gives the text of an array or an object that stands where a field's text is expected.
func (j *jsonReader) words(v gjson.Result, f field) string {
	var parts []string
	switch {
	case v.IsArray():
		v.ForEach(func(_, item gjson.Result) bool {
			if text := j.words(item, f); text != "" {
				parts = append(parts, text)
			}
			return true
		})
		return strings.Join(parts, listMark)
	case !v.IsObject():
		return scalar(v)
	}
	for _, key := range labelKeys {
		if label := v.Get(key); label.Type == gjson.String || label.Type == gjson.Number {
			return scalar(label)
		}
	}
	if f != locationField {
		return ""
	}
	var place row
	v.ForEach(func(key, part gjson.Result) bool {
		if c := j.mapping.understand(key.Str); c.field != noField {
			place.set(&c, j.words(part, c.field))
		}
		return true
	})
	parts, _ = place.places()
	return strings.Join(parts, listMark)
}

// contents gives the keys under which an envelope holds postings. An object with a title of its own
// is an envelope only if it has a list of postings under a usual key, as a feed has.
func (j *jsonReader) contents(object gjson.Result, titled bool, depth int) map[string]bool {
	usual := map[string]bool{}
	other := map[string]bool{}
	untitled := map[string]bool{}
	object.ForEach(func(key, v gjson.Result) bool {
		if v.Type != gjson.JSON || titled && !strings.HasPrefix(strings.TrimSpace(v.Raw[1:]), "{") {
			return true
		}
		switch listed := listKeys().Has(key.Str); {
		case titled && !listed:
		case !j.holdsPostings(v, depth+1):
			if listed && !titled {
				untitled[key.Str] = true
			}
		case listed:
			usual[key.Str] = true
		default:
			other[key.Str] = true
		}
		return true
	})
	for _, keys := range []map[string]bool{usual, other} {
		if len(keys) > 0 {
			return keys
		}
	}
	return untitled
}

// holdsPostings looks for a title in an object or in what it holds; in an array, among the first few elements.
func (j *jsonReader) holdsPostings(v gjson.Result, depth int) (found bool) {
	looked := 0
	var keys row
	v.ForEach(func(key, member gjson.Result) bool {
		if member.Type == gjson.JSON {
			found = depth < maxEnvelopes && j.holdsPostings(member, depth+1)
		} else if key.Type == gjson.String {
			keys.set(new(j.mapping.understand(key.Str)), "")
			found = hasTitle(&keys.from)
		}
		looked++
		return !found && (looked < 20 || v.IsObject())
	})
	return found
}

// forget drops an envelope's own keys from the columns that are reported, unless a posting has used them.
func (m *mapping) forget(envelope gjson.Result) {
	envelope.ForEach(func(key, _ gjson.Result) bool {
		m.seen = slices.DeleteFunc(m.seen, func(c *column) bool {
			own := !c.used && (c.Name == key.Str || strings.HasPrefix(c.Name, key.Str+"."))
			if own {
				delete(m.byName, c.Name)
			}
			return own
		})
		return len(m.seen) > 0
	})
}
