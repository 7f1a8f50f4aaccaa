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
}

// say tells, on this page or after a redirect, that something worked.
func (v *visit) say(format string, args ...any) {
	v.notices = append(v.notices, notice{Tone: "good", Text: message.New(format, args...).For(wording).String()})
}

// warn is say for what the person should check.
func (v *visit) warn(format string, args ...any) {
	v.notices = append(v.notices, notice{Tone: "warn", Text: message.New(format, args...).For(wording).String()})
}

// refuse puts an error on the page that is rendered next, and sets its status. It serves to show a form again as it was filled in.
func (v *visit) refuse(err error) {
	v.status = cmp.Or(statuses[job.AsError(err).Code], http.StatusInternalServerError)
	v.notices = append(v.notices, noticeOf(err))
}

func noticeOf(err error) notice {
	coded := job.AsError(err)
	return notice{"bad", sentence(coded.For(wording).Error()), linked(coded.Hint)}
}

var statuses = map[job.Code]int{
	job.InvalidArgument: http.StatusBadRequest, job.NotFound: http.StatusNotFound, job.TooLarge: http.StatusRequestEntityTooLarge,
	job.UnsupportedFormat: http.StatusUnsupportedMediaType, job.PermissionDenied: http.StatusForbidden, job.Timeout: http.StatusGatewayTimeout,
	job.Busy: http.StatusServiceUnavailable, job.StoreUnavailable: http.StatusServiceUnavailable,
	job.SourceUnavailable: http.StatusBadGateway, job.ModelUnavailable: http.StatusBadGateway,
}

var errorView = newView[string]("error.html")

// fail answers with the error page; the script gets the notice alone.
func (v *visit) fail(err error) {
	v.refuse(err)
	var failed error
	if v.scripted() {
		failed = errorView.execute(v, "notices", v.notices)
	} else {
		failed = errorView.render(v, "That did not work", v.caller().RequestID)
	}
	if failed != nil {
		http.Error(v.w, err.Error(), v.status)
	}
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
