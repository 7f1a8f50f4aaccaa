package store

import (
	"reflect"
	"testing"
	"time"

	"jobsift/internal/job"
)

// fillEveryField gives every field below value something other than its zero value.
func fillEveryField(t *testing.T, value reflect.Value) {
	t.Helper()
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			fillEveryField(t, value.Field(i))
		}
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fillEveryField(t, value.Elem())
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 2, 2))
		fillEveryField(t, value.Index(0))
		fillEveryField(t, value.Index(1))
	case reflect.String:
		value.SetString(string(job.Required))
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Int:
		value.SetInt(7)
	case reflect.Float64:
		value.SetFloat(2.5)
	default:
		t.Fatalf("teach this test to fill a %s", value.Type())
	}
}

// A fact that the card lacks would count in an explanation, which reads JSON, and not in a ranking, which reads cards.
func TestACardHoldsEveryFact(t *testing.T) {
	t.Parallel()
	day := time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	full := job.Job{N: 3, ID: "a1", Title: "Cook", Company: "Alder", RoleKey: "r", PostedAt: day, FirstSeenAt: day, ClosedAt: day}
	fillEveryField(t, reflect.ValueOf(&full.Facts).Elem())

	var card decodedCard
	card.decode(full.N, string(appendCardBody(cardHead(&full, 0), &full)))
	want := reflect.ValueOf(full.Facts)
	for i := range want.NumField() {
		if got := reflect.ValueOf(card.Facts).Field(i).Interface(); !reflect.DeepEqual(got, want.Field(i).Interface()) {
			t.Errorf("the card loses Facts.%s (got %+v): add it at the end of appendCardBody and decode", want.Type().Field(i).Name, got)
		}
	}

	// The decoder reuses its storage, so nothing of one job may show in the next.
	card.decode(4, string(appendCardBody(cardHead(&job.Job{}, 0), &job.Job{})))
	got := reflect.ValueOf(card.Facts)
	for i := range got.NumField() {
		field := got.Field(i)
		if empty := field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0; !empty {
			t.Errorf("Facts.%s is left over from the card before: %+v", got.Type().Field(i).Name, field)
		}
	}
}
