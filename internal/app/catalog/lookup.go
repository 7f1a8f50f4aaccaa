package catalog

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Offered lists every operation that a caller may use, by name. Of two with one name, the first in the catalogue stands.
func Offered(caller app.Caller) []*app.Op {
	ops := slices.DeleteFunc(slices.Clone(operations), func(o *app.Op) bool { return !o.Allows(caller) })
	slices.SortStableFunc(ops, func(a, b *app.Op) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(ops, func(a, b *app.Op) bool { return a.Name == b.Name })
}

// Lookup finds an operation by name. One whose toolset is off is found too: calling it says how to turn it on.
func Lookup(caller app.Caller, name string) (*app.Op, error) {
	var names []string
	for _, o := range Offered(caller) {
		if o.Name == name {
			return o, nil
		}
		names = append(names, o.Name)
	}
	for _, o := range operations {
		if o.Name == name && len(o.Toolsets) > 0 {
			return o, nil
		}
	}
	name = words.Clip(name, 60)
	return nil, job.Errorf(job.NotFound, "there is no tool %q", name).WithHint("Did you mean %q?", words.Nearest(name, names))
}

// Call runs the operation that a client names.
func Call(ctx context.Context, a *app.App, caller app.Caller, name string, arguments json.RawMessage) (any, error) {
	op, err := Lookup(caller, name)
	if err != nil {
		a.AuditUnknown(caller, err)
		return nil, err
	}
	return op.CallJSON(ctx, a, caller, arguments)
}
