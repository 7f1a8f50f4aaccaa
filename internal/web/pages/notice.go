package pages

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

const (
	noticeCookie = "jobsift_notices"
	// noticeBytes keeps the cookie under the 4 KB that browsers store.
	noticeBytes = 2800
)

// notice is a message at the top of a page. Its tone is a class of the stylesheet: good, warn or bad.
type notice struct {
	Tone, Text string
	Hint       []link
	// Undo is where to post to take back what the notice tells of, and Back the page to go to then.
	Undo, Back string `json:",omitempty"`
}

// say tells, on this page or after a redirect, that something worked.
func (v *visit) say(format string, args ...any) {
	v.notices = append(v.notices, notice{Tone: "good", Text: v.voice().word(message.New(format, args...))})
}

// warn is say for what the person should check.
func (v *visit) warn(format string, args ...any) {
	v.notices = append(v.notices, notice{Tone: "warn", Text: v.voice().word(message.New(format, args...))})
}

func (v *visit) warnAll(warnings []message.Message) {
	for _, warning := range warnings {
		v.notices = append(v.notices, notice{Tone: "warn", Text: sentence(v.voice().word(warning))})
	}
}

// tell adds a notice of any tone, with a next step.
func (v *visit) tell(tone string, text, hint message.Message) {
	v.notices = append(v.notices, notice{Tone: tone, Text: v.voice().word(text), Hint: v.voice().linked(hint)})
}

// offerUndo adds a button to the last notice.
func (v *visit) offerUndo(action, back string) {
	last := &v.notices[len(v.notices)-1]
	last.Undo = action
	last.Back = back
}

// refuse puts an error on the page that is shown next, sets its status, and keeps what was typed.
func (v *visit) refuse(err error) {
	v.keepTyped()
	v.status = cmp.Or(statuses[job.AsError(err).Code], http.StatusInternalServerError)
	v.notices = append(v.notices, v.voice().noticeOf(err))
}

func (vo voice) noticeOf(err error) notice {
	coded := job.AsError(err)
	return notice{Tone: "bad", Text: sentence(coded.For(vo.wording()).Error()), Hint: vo.linked(coded.Hint)}
}

var statuses = map[job.Code]int{
	job.InvalidArgument: http.StatusBadRequest, job.NotFound: http.StatusNotFound, job.TooLarge: http.StatusRequestEntityTooLarge,
	job.UnsupportedFormat: http.StatusUnsupportedMediaType, job.PermissionDenied: http.StatusForbidden, job.Timeout: http.StatusGatewayTimeout,
	job.CheckFailed: http.StatusConflict,
	job.Busy:        http.StatusServiceUnavailable, job.StoreUnavailable: http.StatusServiceUnavailable,
	job.SourceUnavailable: http.StatusBadGateway, job.ModelUnavailable: http.StatusBadGateway,
}

var (
	errorView   = newView[string]("error.html")
	noticesView = newView[[]notice]("error.html")
)

// fail answers with the refused form on its page, or else with the error page.
func (v *visit) fail(err error) {
	// The page of a refused form may fail for the very reason that the form did.
	if !v.again {
		v.refuse(err)
	}
	if v.showFormAgain() {
		return
	}
	if v.showError() != nil {
		http.Error(v.w, err.Error(), v.status)
	}
}

// showError answers with the error page; the script gets the notices alone.
func (v *visit) showError() error {
	if v.scripted() {
		return noticesView.fragment(v, "notices", v.notices)
	}
	return errorView.render(v, "That did not work", v.caller().RequestID)
}

// carryNotices keeps the notices that fit a cookie for the next page.
func (v *visit) carryNotices() {
	for i, n := range v.notices {
		v.notices[i].Text = words.Clip(n.Text, 400)
	}
	for kept := v.notices; len(kept) > 0; kept = kept[:len(kept)-1] {
		if encoded, _ := json.Marshal(kept); len(encoded) <= noticeBytes {
			v.setCookie(noticeCookie, string(encoded), 60)
			return
		}
	}
}

// takeNotices gives those carried from the last request, once, and then this one's.
func (v *visit) takeNotices() []notice {
	var carried []notice
	if encoded := v.cookie(noticeCookie); encoded != "" {
		_ = json.Unmarshal([]byte(encoded), &carried)
		v.setCookie(noticeCookie, "", -1)
	}
	return append(carried, v.notices...)
}

func (v *visit) setCookie(name, value string, seconds int) {
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: base64.RawURLEncoding.EncodeToString([]byte(value)), Path: "/app/", MaxAge: seconds,
		HttpOnly: true, Secure: v.r.TLS != nil, SameSite: http.SameSiteLaxMode,
	})
}

func (v *visit) cookie(name string) string {
	cookie, err := v.r.Cookie(name)
	if err != nil {
		return ""
	}
	value, _ := base64.RawURLEncoding.DecodeString(cookie.Value)
	return string(value)
}
