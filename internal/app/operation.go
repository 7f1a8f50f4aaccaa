package app

import (
	"cmp"
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Spec describes an operation. MCP tools, REST routes and the reference pages derive from it.
type Spec struct {
	Name  string
	Title string
	// Description is written for a model: what it does, its limits, and what to call next. At most 2 KB.
	Description string
	// Toolsets offer the operation over MCP and REST. With none, it is the owner's alone.
	Toolsets []Toolset
	// Writes says that user data may change; Destructive, that some may be replaced or removed.
	Writes, Destructive bool
	// OpenWorld says that it reaches the network; Spends, that it may cost tokens.
	OpenWorld, Spends bool
	// Long work goes on in the background once an impatient caller's time is up.
	Long bool
}

// Op is an operation with its types erased, for the surfaces that speak JSON.
type Op struct {
	Spec
	Input, Output reflect.Type
	callJSON      func(context.Context, *App, Caller, json.RawMessage) (any, error)
}

// Operation is an operation with its input and output types.
type Operation[I, O any] struct {
	*Op
	handler func(*App, context.Context, I) (O, error)
}

var registry []*Op

// define registers an operation. I and O are structs: a field without omitempty is required, and a jsonschema tag describes it.
func define[I, O any](spec Spec, handler func(*App, context.Context, I) (O, error)) Operation[I, O] {
	o := Operation[I, O]{&Op{Spec: spec, Input: reflect.TypeFor[I](), Output: reflect.TypeFor[O]()}, handler}
	o.callJSON = func(ctx context.Context, a *App, caller Caller, arguments json.RawMessage) (any, error) {
		return o.dispatch(ctx, a, caller, func() (in I, err error) {
			err = decode(arguments, &in)
			return in, err
		})
	}
	registry = append(registry, o.Op)
	return o
}

// Call runs the operation through the dispatcher. Its error is always a *job.Error.
func (o Operation[I, O]) Call(ctx context.Context, a *App, caller Caller, in I) (O, error) {
	return o.dispatch(ctx, a, caller, func() (I, error) { return in, nil })
}

// CallJSON is Call for arguments in JSON, which it decodes strictly.
func (o *Op) CallJSON(ctx context.Context, a *App, caller Caller, arguments json.RawMessage) (any, error) {
	return o.callJSON(ctx, a, caller, arguments)
}

// Ops lists every operation that a caller may use, by name. Where two toolsets define one name, the earlier toolset's stands.
func Ops(caller Caller) []*Op {
	ops := slices.DeleteFunc(slices.Clone(registry), func(o *Op) bool { return !o.allows(caller) })
	slices.SortFunc(ops, func(a, b *Op) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.order(), b.order())) })
	return slices.CompactFunc(ops, func(a, b *Op) bool { return a.Name == b.Name })
}

// Lookup finds an operation by name. One that is off is found too: calling it says how to turn it on.
func Lookup(caller Caller, name string) (*Op, error) {
	offered := Ops(caller)
	names := make([]string, len(offered))
	for i, o := range offered {
		if names[i] = o.Name; o.Name == name {
			return o, nil
		}
	}
	for _, o := range registry {
		if o.Name == name && len(o.Toolsets) > 0 {
			return o, nil
		}
	}
	name = words.Clip(name, 60)
	return nil, job.Errorf(job.NotFound, "there is no tool %q", name).WithHint("Did you mean %q?", words.Nearest(name, names))
}

func (o *Op) allows(caller Caller) bool {
	return caller.Owner() || slices.ContainsFunc(o.Toolsets, caller.Has)
}

func (o *Op) order() int {
	if len(o.Toolsets) == 0 {
		return -1
	}
	return slices.Index(Toolsets, o.Toolsets[0])
}
