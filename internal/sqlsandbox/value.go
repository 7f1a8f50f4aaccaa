package sqlsandbox

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"jobsift/internal/words"
)

const (
	// rowBytes is shared among the long values of an agent's row; a shortValue is never cut.
	rowBytes   = 8000
	shortValue = 200
)

// Value is one cell, held as its JSON: a string, a number or null. A blob is the string x'HEX'.
type Value string

// MarshalJSON gives the value as it is held.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v), nil }

// UnmarshalJSON keeps the literal, so that no integer loses digits.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value(data)
	if data[0] == '"' {
		text, _ := v.Text()
		*v = textValue(text)
	}
	return nil
}

// Text gives the value for a person, with NULL as nothing, and says whether it is text rather than a number.
func (v Value) Text() (text string, isText bool) {
	if json.Unmarshal([]byte(v), &text) != nil {
		return string(v), false
	}
	return text, v != "null"
}

func textValue(text string) Value {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // every string encodes
	return Value(strings.TrimSuffix(b.String(), "\n"))
}

func rowOf(cells []any, clip bool) (row []Value, clipped bool) {
	long := 0
	for i, cell := range cells {
		if blob, ok := cell.([]byte); ok {
			cells[i] = fmt.Sprintf("x'%x'", blob)
		}
		if text, _ := cells[i].(string); len(text) > shortValue {
			long++
		}
	}
	row = make([]Value, len(cells))
	for i, cell := range cells {
		switch cell := cell.(type) {
		case nil:
			row[i] = "null"
		case int64:
			row[i] = Value(strconv.FormatInt(cell, 10))
		case float64:
			encoded, _ := json.Marshal(cell)
			row[i] = Value(encoded)
			if math.IsInf(cell, 0) {
				row[i] = textValue(fmt.Sprint(cell))
			}
		default:
			text := fmt.Sprint(cell)
			if share := max(shortValue, rowBytes/max(long, 1)); clip && len(text) > share {
				text = words.Clip(text, share)
				clipped = true
			}
			row[i] = textValue(text)
		}
	}
	return row, clipped
}
