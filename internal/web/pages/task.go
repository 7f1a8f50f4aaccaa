package pages

import (
	"context"
	"slices"
	"sync"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

const (
	keptTasks  = 16
	keptEvents = 200
	keptItems  = 24
)

// taskState is how far a task has come.
type taskState struct {
	ID, Title string
	// Progress is the latest count; Events are the finished stages, steps and warnings.
	Progress job.Progress
	Events   []job.Progress
	// Items are the latest things that were counted off one by one, such as sources.
	Items    []string
	Finished bool
}

// Path is the task's page.
func (t taskState) Path() string { return "/app/tasks/" + t.ID }

// task is work that goes on after the request that started it, so that the person can watch it or leave.
type task struct {
	taskState
	stop    func()
	outcome handler
	// notices were given as it started, and stay until its outcome is shown.
	notices []notice
	// sent is the form that started it, kept if it failed.
	sent sentForm
	// shown says that the outcome has been on a page.
	shown bool
}

type taskList struct {
	mu   sync.Mutex
	list []*task
}

// start runs an operation as a task and sends the browser to watch it. Once it has ended, done answers every visit to the task's page.
// Only one task of a title runs at a time, so a second click neither pays twice nor queues up.
func start[I, O any](v *visit, title string, op app.Operation[I, O], in I, done func(*visit, O, error) error) error {
	return startTask(v, title, func(ctx context.Context, a *app.App, caller app.Caller) (func(*visit) error, error) {
		out, err := op.Call(ctx, a, caller, in)
		return func(v *visit) error { return done(v, out, err) }, err
	})
}

func startTask(v *visit, title string, work func(context.Context, *app.App, app.Caller) (outcome func(*visit) error, err error)) error {
	tasks := &v.tasks
	tasks.mu.Lock()
	defer tasks.mu.Unlock()
	if at := slices.IndexFunc(tasks.list, func(t *task) bool { return t.Title == title && !t.Finished }); at >= 0 {
		v.warn("This was already under way, so nothing new was started.")
		if v.sent.shown != nil && len(v.sent.changes()) > 0 {
			v.keepTyped()
		}
		return v.redirect(tasks.list[at].Path())
	}
	if at := slices.IndexFunc(tasks.list, func(t *task) bool { return t.Finished }); at >= 0 && len(tasks.list) >= keptTasks {
		tasks.list = slices.Delete(tasks.list, at, at+1)
	}
	t := &task{taskState: taskState{ID: app.NewID(), Title: title}, notices: v.notices}
	v.notices = nil
	caller := v.caller()
	caller.Report = func(p job.Progress) { tasks.report(t, p) }
	// The task takes over the uploads, which must outlive this request.
	held := *v
	v.parts = nil
	v.opened = nil
	t.stop = v.App.Go(func(ctx context.Context) {
		outcome, err := work(ctx, held.App, caller)
		held.dropUploads()
		tasks.mu.Lock()
		defer tasks.mu.Unlock()
		t.Finished = true
		t.outcome = outcome
		if err != nil {
			t.sent = held.sent
		}
	})
	tasks.list = append(tasks.list, t)
	return v.redirect(t.Path())
}

func (l *taskList) report(t *task, p job.Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case p.Kind == "progress" && p.Total == 0:
		t.Progress.Message = p.Message
	case p.Kind == "progress" && p.Done == t.Progress.Done+1 && p.Message != t.Progress.Message:
		t.Items = append(t.Items[max(0, len(t.Items)-keptItems+1):], p.Message)
		t.Progress = job.Progress{Done: p.Done, Total: p.Total}
	case p.Kind == "progress":
		t.Progress = p
	case len(t.Events) < keptEvents:
		t.Events = append(t.Events, p)
	}
}

// pending gives the tasks that run, and those that ended while the person was elsewhere.
func (l *taskList) pending() (states []taskState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, t := range l.list {
		if !t.shown {
			states = append(states, t.taskState)
		}
	}
	return states
}

// find gives a copy of a task as it stands. With show, its outcome, if it has one, counts as shown.
func (l *taskList) find(id string, show bool) (task, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, t := range l.list {
		if t.ID == id {
			t.shown = t.shown || show && t.Finished
			return *t, nil
		}
	}
	return task{}, job.Errorf(job.NotFound, "the server no longer remembers this work").WithHint("What it stored or paid for is kept, and Runs lists it.")
}

var taskView = newView[taskState]("task.html")

func showTask(v *visit) error {
	t, err := v.tasks.find(v.r.PathValue("id"), !v.scripted())
	v.notices = append(v.notices, t.notices...)
	switch {
	case err != nil:
		return err
	case v.scripted():
		return taskView.fragment(v, "progress", t.taskState)
	case t.Finished:
		v.sent = t.sent
		return t.outcome(v)
	}
	return taskView.render(v, t.Title, t.taskState)
}

func stopTask(v *visit) error {
	t, err := v.tasks.find(v.r.PathValue("id"), false)
	if err != nil {
		return err
	}
	t.stop()
	return v.redirect(t.Path())
}

// stopped leads from a task that failed back to the form that started it, as it was filled in, or else to a page.
func stopped(v *visit, err error, page string) error {
	if job.HasCode(err, job.Canceled) {
		v.warn("Stopped. What was stored or paid for is kept.")
		v.keepTyped()
	} else {
		v.refuse(err)
	}
	return v.redirect(page)
}
