package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// longestHold bounds what a Retry-After can ask for.
const longestHold = 7 * 24 * time.Hour

// Failure is a request that failed. Its words name the host alone, since a URL or a reply may hold a key.
type Failure struct {
	Cause *job.Error
	// Status is the HTTP status, if the host answered.
	Status     int
	RetryAfter time.Duration
	// Unreachable says that no connection was made; Unresolved, that not even the host's name was found.
	Unreachable, Unresolved bool
	// Forbidden says that the site's robots.txt rules the address out.
	Forbidden bool
}

func (f *Failure) Error() string { return f.Cause.Error() }

func (f *Failure) Unwrap() error { return f.Cause }

// Explain gives its cause and next step to an error from a Network's client.
func Explain(host string, err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	var (
		name        *net.DNSError
		op          *net.OpError
		certificate *tls.CertificateVerificationError
	)
	passing := func(format string) *job.Error {
		return job.Errorf(job.SourceUnavailable, format, host).WithHint("Try again later.").WithRetry()
	}
	switch {
	case errors.Is(err, errPrivate):
		return &Failure{Cause: job.Errorf(job.PermissionDenied, "%s is, or leads to, a private address", host).
			WithHint("If that server is yours, name it with %s.", message.Argument("endpoint", ""))}
	case errors.As(err, &name):
		return &Failure{Unreachable: true, Unresolved: true, Cause: passing("cannot find %s").WithHint("Check the network connection, and the name.")}
	case errors.As(err, &op) && (op.Op == "dial" || op.Op == "proxyconnect"):
		return &Failure{Unreachable: true, Cause: passing("cannot connect to %s").WithHint("Check the network connection.")}
	case errors.As(err, &certificate):
		return &Failure{Cause: job.Errorf(job.SourceUnavailable, "the certificate of %s is not trusted", host).
			WithHint("Check this machine's clock, and whether the network wants a sign-in.")}
	case errors.Is(err, context.DeadlineExceeded):
		return &Failure{Cause: job.Errorf(job.Timeout, "%s did not answer in time", host).WithHint("Try again later, or raise %s.", message.Setting("sources.timeout_seconds", ""))}
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return &Failure{Cause: passing("the reply from %s was cut short")}
	}
	return &Failure{Cause: passing("the exchange with %s failed")}
}

// refusal reads an answer that is not a success.
func refusal(host string, response *http.Response) *Failure {
	status := response.StatusCode
	pause := retryAfter(response.Header.Get("Retry-After"))
	failure := &Failure{Status: status}
	switch {
	case status == http.StatusTooManyRequests || status >= 500 && pause > 0:
		return tooMany(host, status, pause)
	case status == http.StatusNotFound || status == http.StatusGone || status/100 == 3 && status != http.StatusNotModified:
		failure.Cause = job.Errorf(job.NotFound, "%s has nothing at that address (HTTP %d)", host, status).WithHint("Check the address in a browser.")
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		failure.Cause = job.Errorf(job.PermissionDenied, "%s refuses the request (HTTP %d)", host, status).
			WithHint("If it needs a key, check the settings; else save the page in a browser and read it with %s.", message.Do("import"))
	case status/100 == 4 && status != http.StatusRequestTimeout:
		failure.Cause = job.Errorf(job.SourceUnavailable, "%s rejects the request (HTTP %d)", host, status).WithHint("Check the source's name and queries.")
	default:
		failure.Cause = job.Errorf(job.SourceUnavailable, "%s is failing (HTTP %d)", host, status).WithHint("Try again later.").WithRetry()
	}
	return failure
}

func tooMany(host string, status int, pause time.Duration) *Failure {
	cause := job.Errorf(job.SourceUnavailable, "%s asks for fewer requests (HTTP %d)", host, status).WithHint("Try again later.").WithRetry()
	if pause > 0 {
		cause.Hint = message.New("It asks for a pause of %s; sync keeps to that.", pause.Round(time.Second))
	}
	return &Failure{Cause: cause, Status: status, RetryAfter: pause}
}

// retryAfter reads the header's seconds or date.
func retryAfter(value string) time.Duration {
	if seconds, err := strconv.ParseInt(value, 10, 64); err == nil {
		return time.Duration(min(max(seconds, 0), int64(longestHold/time.Second))) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return min(max(time.Until(at), 0), longestHold)
	}
	return 0
}
