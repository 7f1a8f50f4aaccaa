package ingest

import (
	"reflect"
	"strings"
	"testing"

	"jobsift/internal/job"
)

// state gives a fact of any type a value that is not zero.
func state(t *testing.T, fact reflect.Value, word string) {
	switch fact.Kind() {
	case reflect.String:
		fact.SetString(word)
	case reflect.Bool:
		fact.SetBool(true)
	case reflect.Int, reflect.Int64:
		fact.SetInt(int64(len(word)))
	case reflect.Float64:
		fact.SetFloat(float64(len(word)))
	case reflect.Pointer:
		fact.Set(reflect.New(fact.Type().Elem()))
		state(t, fact.Elem(), word)
	case reflect.Slice:
		fact.Set(reflect.MakeSlice(fact.Type(), 1, 1))
		state(t, fact.Index(0), word)
	case reflect.Struct:
		state(t, fact.Field(0), word)
	default:
		t.Fatalf("this test cannot make a %s", fact.Type())
	}
}

func TestAMergeCarriesEveryFactWithItsEvidence(t *testing.T) {
	t.Parallel()
	for field := range reflect.TypeFor[job.Facts]().Fields() {
		t.Run(field.Name, func(t *testing.T) {
			of := func(p *part) reflect.Value { return reflect.ValueOf(&p.Facts).Elem().FieldByIndex(field.Index) }
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			other := part{Posting: job.Posting{Text: "two", Evidence: []job.Evidence{{Fact: name}}}}
			state(t, of(&other), "other")

			silent := part{Posting: job.Posting{Text: "one"}}
			silent.fillFrom(&other)
			if !reflect.DeepEqual(silent.Facts, other.Facts) || len(silent.Evidence) != 1 {
				t.Errorf("a posting that does not say got %+v, with the evidence %+v", silent.Facts, silent.Evidence)
			}

			first := part{Posting: job.Posting{Text: "one"}}
			state(t, of(&first), "own")
			want := first.Facts
			first.fillFrom(&other)
			if !reflect.DeepEqual(first.Facts, want) || len(first.Evidence) != 0 {
				t.Errorf("a posting that says was overruled: %+v", first.Facts)
			}
		})
	}
}
