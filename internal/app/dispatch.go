package app

import (
	"cmp"
	"context"
	"log/slog"
	"reflect"
	"runtime/debug"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// answerWithin keeps a call under the 45 seconds that hosts can be relied on to wait.
const answerWithin = 40 * time.Second

// dispatch is the one path of every call: permission, decoding, deadline, panics, audit and the coded error.
// It is not generic, as a copy for each operation would add megabytes to the binary. A result is a pointer to the output.
func (o *Op) dispatch(ctx context.Context, a *App, caller Caller, input func() (any, error)) (out any, err error) {
	started := time.Now()
	caller.RequestID = cmp.Or(caller.RequestID, NewID())
	if report := caller.Report; report != nil {
		caller.Report = func(p job.Progress) {
			p.RequestID = caller.RequestID
			report(p)
		}
	}
	if !caller.Owner {
		defer func() { a.audit(caller, o.Name, started, err) }()
	}
	defer func() {
		if err != nil {
			err = job.AsError(err).For(caller.Wording)
		}
	}()
	if !o.Allows(caller) {
		return out, o.denial()
	}
	in, err := input()
	if err != nil {
		return out, job.AsError(err)
	}
	if err := a.catchUp(ctx, caller, o.Name); err != nil {
		return out, err
	}
	run := func(ctx context.Context, caller Caller) (any, error) { return o.run(ctx, a, caller, in) }
	switch {
	case caller.Owner || o.Long && caller.Waits:
		return run(ctx, caller)
	case o.Long:
		return runLong(ctx, &a.background, caller, run)
	}
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	leave, err := a.queue(ctx, o)
	if err != nil {
		return out, err
	}
	defer leave()
	return run(ctx, caller)
}

func (o *Op) run(ctx context.Context, a *App, caller Caller, in any) (out any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "operation", o.Name, "request_id", caller.RequestID, "cause", cause, "stack", string(debug.Stack()))
			err = job.Errorf(job.Internal, "%s failed unexpectedly", o.Name).WithHint("This is a fault in jobsift; its error output has the details.")
		}
	}()
	ctx, endTurn := a.withModelTurn(ctx)
	defer endTurn()
	if o.Spends {
		if err := TakeModelTurn(ctx); err != nil {
			return out, err
		}
	}
	out, err = o.handler(a, context.WithValue(ctx, callerKey{}, caller), in)
	prepare(reflect.ValueOf(out), caller.Wording)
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
	return denied.WithHint("The owner can start the server with %s.", message.Setting("toolsets", string(o.Toolsets[0])))
}

// AuditUnknown notes a client's call of an operation that does not exist. Its name is left out: it is the client's text.
func (a *App) AuditUnknown(caller Caller, err error) {
	if !caller.Owner {
		caller.RequestID = cmp.Or(caller.RequestID, NewID())
		a.audit(caller, "unknown", time.Now(), err)
	}
}

func (a *App) audit(caller Caller, tool string, started time.Time, err error) {
	entry := store.Audit{
		At: a.Now(), RequestID: caller.RequestID, Surface: caller.Surface, Tool: tool, DurationMS: rank.Millis(time.Since(started)),
	}
	if err != nil {
		entry.Code = job.AsError(err).Code
	}
	a.Store.NoteAudit(entry)
}

// Prepare makes a result ready for its caller: each message is worded, and no list is null in JSON.
func Prepare[T any](result *T, wording *message.Wording) { prepare(reflect.ValueOf(result), wording) }

func prepare(v reflect.Value, wording *message.Wording) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			prepare(v.Elem(), wording)
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[message.Message]() && v.CanSet() {
			m, _ := reflect.TypeAssert[*message.Message](v.Addr())
			*m = m.For(wording)
			return
		}
		for field, value := range v.Fields() {
			if (field.IsExported() || field.Anonymous) && field.Tag.Get("json") != "-" {
				prepare(value, wording)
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
			prepare(v.Index(i), wording)
		}
	default:
	}
}
