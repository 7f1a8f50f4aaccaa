package pages

import (
	"context"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// uploadMemory is how much of a form is held in memory; the rest goes to temporary files.
const uploadMemory = 16 << 20

// visit is one request and its answer.
type visit struct {
	*site
	w       http.ResponseWriter
	r       *http.Request
	status  int
	notices []notice
	// page is the address at which the browser can get this page again; "" if there is none.
	page string
	// sent is the form that was sent, and draft what to fill into a form of the answer.
	sent  sentForm
	draft *draft
	// again marks the visit that shows a refused form on its page.
	again bool
	// shownPerson is the profile that the page is about, if any.
	shownPerson person
	// parts is the multipart form, and opened the files of it that are open.
	parts  *multipart.Form
	opened []io.Closer
}

func (v *visit) caller() app.Caller {
	return app.Caller{Surface: "web", Owner: true, Wording: v.voice().wording(), RequestID: v.w.Header().Get("X-Request-Id")}
}

func (v *visit) context() context.Context { return v.r.Context() }

// call runs an operation as the owner, for as long as the browser waits.
func call[I, O any](v *visit, op app.Operation[I, O], in I) (O, error) {
	return op.Call(v.context(), v.App, v.caller(), in)
}

func (v *visit) readForm() error {
	err := v.r.ParseForm()
	if err == nil {
		err = v.r.ParseMultipartForm(uploadMemory)
	}
	v.sent = newSentForm(v.r.PostForm)
	if v.r.Method == http.MethodGet {
		v.page = v.r.URL.RequestURI()
	} else if isOwnPage(v.sent.Get(pageField)) {
		v.page = v.sent.Get(pageField)
	}
	v.parts = v.r.MultipartForm
	// The server removes a request's files when it ends, and a task may still be reading them.
	v.r.MultipartForm = nil
	var tooLarge *http.MaxBytesError
	switch {
	case err == nil || errors.Is(err, http.ErrNotMultipart):
		return nil
	case errors.As(err, &tooLarge) || errors.Is(err, multipart.ErrMessageTooLarge):
		return job.Errorf(job.TooLarge, "the form holds more than the server takes at once").WithHint("Send fewer or smaller files at a time.")
	}
	return job.Errorf(job.InvalidArgument, "the form cannot be read: %w", err).WithHint("Go back and send it again.")
}

// field is a trimmed value of the form or the query.
func (v *visit) field(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(v.r.Form.Get(name), "\r\n", "\n"))
}

// checked reports whether a checkbox was ticked.
func (v *visit) checked(name string) bool { return v.field(name) != "" }

// posted reports whether a field came in a form that was sent by POST, which a mere link cannot do.
func (v *visit) posted(name string) bool { return v.r.PostForm.Get(name) != "" }

// number is a whole number of the form or the query; 0 if it is empty.
func (v *visit) number(name string) (int, error) {
	if v.field(name) == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(v.field(name))
	if err != nil {
		return 0, notANumber(name, v.field(name))
	}
	return n, nil
}

func notANumber(name, text string) error {
	return job.Errorf(job.InvalidArgument, "%s: %q is not a number", ownWord(fieldLabel(name)), words.Clip(text, 40)).WithHint("Write it in digits alone.")
}

// uploads opens the files of a field. They stay readable until the visit ends, or the task that it starts.
func (v *visit) uploads(name string) ([]app.Upload, error) {
	if v.parts == nil {
		return nil, nil
	}
	var uploads []app.Upload
	for _, header := range v.parts.File[name] {
		file, err := header.Open()
		if err != nil {
			return nil, err
		}
		v.opened = append(v.opened, file)
		uploads = append(uploads, app.Upload{Name: header.Filename, Body: file, Size: header.Size})
	}
	return uploads, nil
}

// upload is the one file of a field, or nil.
func (v *visit) upload(name string) (*app.Upload, error) {
	uploads, err := v.uploads(name)
	if len(uploads) == 0 {
		return nil, err
	}
	return &uploads[0], nil
}

func (v *visit) dropUploads() {
	for _, file := range v.opened {
		_ = file.Close()
	}
	if v.parts != nil {
		_ = v.parts.RemoveAll()
	}
}

// redirect sends the browser on to a page, which shows the notices given so far. After a refusal it shows the form again instead.
func (v *visit) redirect(to string) error {
	if v.again {
		return v.showError()
	}
	if v.draft != nil && v.showFormAgain() {
		return nil
	}
	v.carryNotices()
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

func (v *visit) back(usual string) error { return v.redirect(v.backOr(usual)) }

// backOr is the form's field "back", if that is a page of the app.
func (v *visit) backOr(usual string) string {
	if to := v.field("back"); isOwnPage(to) {
		return to
	}
	return usual
}

// scripted reports whether the request comes from the app's script, which wants a fragment.
func (v *visit) scripted() bool { return v.r.Header.Get("X-Fragment") != "" }

// download answers with a file to save.
func (v *visit) download(name, contentType string, content io.Reader) error {
	v.w.Header().Set("Content-Type", contentType)
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	// Once the body has begun, a failure can only cut it short.
	_, _ = io.Copy(v.w, content)
	return nil
}

// downloadTable answers with CSV. Without the byte order mark, Excel would read its UTF-8 as a legacy encoding.
func (v *visit) downloadTable(name, content string) error {
	return v.download(name, "text/csv; charset=utf-8", strings.NewReader("\ufeff"+content))
}
