package sqlsandbox

import (
	"database/sql/driver"
	"errors"
	"math"
	"slices"
	"sync"

	"modernc.org/sqlite"
)

// mostValues bounds the numbers that one query's percentiles hold, as SQLite's heap limit does not see them.
const mostValues = 10_000_000

// registerPercentiles adds median(x) and percentile(x, p), as SQLite's own extension defines them.
var registerPercentiles = sync.OnceValue(func() error {
	held := new(int)
	aggregate := func(sqlite.FunctionContext) (sqlite.AggregateFunction, error) { return &percentile{held: held}, nil }
	return errors.Join(
		sqlite.RegisterFunction("median", &sqlite.FunctionImpl{NArgs: 1, Deterministic: true, MakeAggregate: aggregate}),
		sqlite.RegisterFunction("percentile", &sqlite.FunctionImpl{NArgs: 2, Deterministic: true, MakeAggregate: aggregate}),
	)
})

type percentile struct {
	values []float64
	share  float64
	// held counts the values of all the query's aggregates.
	held *int
}

func asNumber(value driver.Value) (float64, bool) {
	if whole, ok := value.(int64); ok {
		return float64(whole), true
	}
	number, ok := value.(float64)
	return number, ok
}

func (p *percentile) Step(_ *sqlite.FunctionContext, args []driver.Value) error {
	p.share = 0.5
	if len(args) > 1 {
		percent, ok := asNumber(args[1])
		if !ok || percent < 0 || percent > 100 {
			return errors.New("the second argument of percentile must be from 0 to 100")
		}
		p.share = percent / 100
	}
	value, ok := asNumber(args[0])
	switch {
	case args[0] == nil:
	case !ok:
		return errors.New("median and percentile take numbers")
	case *p.held >= mostValues:
		return errors.New("median and percentile take at most ten million values")
	default:
		*p.held++
		p.values = append(p.values, value)
	}
	return nil
}

func (p *percentile) WindowInverse(_ *sqlite.FunctionContext, args []driver.Value) error {
	value, ok := asNumber(args[0])
	if at := slices.Index(p.values, value); ok && at >= 0 {
		*p.held--
		p.values = slices.Delete(p.values, at, at+1)
	}
	return nil
}

// WindowValue interpolates between the two nearest values.
func (p *percentile) WindowValue(*sqlite.FunctionContext) (result driver.Value, err error) {
	if len(p.values) > 0 {
		slices.Sort(p.values)
		below, part := math.Modf(p.share * float64(len(p.values)-1))
		low := p.values[int(below)]
		high := p.values[min(int(below)+1, len(p.values)-1)]
		result = low + part*(high-low)
	}
	return result, nil
}

func (p *percentile) Final(*sqlite.FunctionContext) { *p.held -= len(p.values) }
