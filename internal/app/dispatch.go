package app

import (
	"cmp"
	"context"
	"log/slog"
	"reflect"
	"runtime/debug"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// answerWithin keeps a call under the 45 seconds that hosts can be relied on to wait.
const answerWithin = 40 * time.Second

// dispatch is the one path of every call: permission, decoding, deadline, panics, audit and the coded error.
func (o Operation[I, O]) dispatch(ctx context.Context, a *App, caller Caller, input func() (I, error)) (out O, err error) {
	started := time.Now()
	caller.RequestID = cmp.Or(caller.RequestID, NewID())
	if report := caller.Report; report != nil {
		caller.Report = func(p job.Progress) {
			p.RequestID = caller.RequestID
			report(p)
		}
	}
	if !caller.Owner() {
		defer func() { a.audit(caller, o.Name, started, err) }()
	}
	if !o.allows(caller) {
		return out, o.denial()
	}
	in, err := input()
	if err != nil {
		return out, job.AsError(err)
	}
	run := func(ctx context.Context, caller Caller) (O, error) { return o.run(ctx, a, caller, in) }
	switch {
	case caller.Owner() || o.Long && caller.Patient:
		return run(ctx, caller)
	case o.Long:
		return runLong(ctx, &a.background, caller, run)
	}
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	leave, err := a.queue(ctx, o.Op)
	if err != nil {
		return out, err
	}
	defer leave()
	return run(ctx, caller)
}

func (o Operation[I, O]) run(ctx context.Context, a *App, caller Caller, in I) (out O, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "operation", o.Name, "request_id", caller.RequestID, "cause", cause, "stack", string(debug.Stack()))
			err = job.Errorf(job.Internal, "%s failed unexpectedly", o.Name).WithHint("This is a fault in jobsift; its error output has the details.")
		}
	}()
	ctx, endTurn := a.withModelTurn(ctx)
	defer endTurn()
	if o.Spends {
		if err := takeModelTurn(ctx); err != nil {
			return out, err
		}
	}
	out, err = o.handler(a, context.WithValue(ctx, callerKey{}, caller), in)
	fillLists(reflect.ValueOf(&out))
	if err == nil {
		return out, nil
	}
	coded := job.AsError(a.Store.Explain(err))
	if coded.Code == job.Internal && ctx.Err() != nil {
		coded = job.AsError(ctx.Err()) // an interrupted query fails in the driver's own words
	}
	return out, coded
}

func (o *Op) denial() error {
	denied := job.Errorf(job.PermissionDenied, "%s is not enabled", o.Name)
	if len(o.Toolsets) == 0 {
		return denied.WithHint("Only the owner can do this, on the command line.")
	}
	return denied.WithHint("The owner can start the server with --toolsets %s.", o.Toolsets[0])
}

func (a *App) audit(caller Caller, tool string, started time.Time, err error) {
	entry := store.Audit{
		At: a.Now(), RequestID: caller.RequestID, Surface: string(caller.Surface), Tool: tool, DurationMS: rank.Millis(time.Since(started)),
	}
	if err != nil {
		entry.Code = job.AsError(err).Code
	}
	a.Store.NoteAudit(entry)
}

// fillLists replaces nil slices and maps with empty ones, so that no list is null in JSON.
func fillLists(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			fillLists(v.Elem())
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if (field.IsExported() || field.Anonymous) && field.Tag.Get("json") != "-" {
				fillLists(value)
			}
		}
	case reflect.Map:
		if v.IsNil() && v.CanSet() {
			v.Set(reflect.MakeMap(v.Type()))
		}
	case reflect.Slice:
		if v.IsNil() && v.CanSet() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		for i := range v.Len() {
			fillLists(v.Index(i))
		}
	default:
	}
}
