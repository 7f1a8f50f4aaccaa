// Package job holds the domain types that every other package shares, and the coded error.
package job

import (
	"context"
	"errors"
	"fmt"

	"jobsift/internal/message"
)

// Code is the stable name of a kind of failure; programs branch on it.
type Code string

// The codes that an Error can carry.
const (
	InvalidArgument   Code = "invalid_argument"
	NotFound          Code = "not_found"
	TooLarge          Code = "too_large"
	UnsupportedFormat Code = "unsupported_format"
	PermissionDenied  Code = "permission_denied"
	Timeout           Code = "timeout"
	Canceled          Code = "canceled"
	Busy              Code = "busy"
	StillRunning      Code = "still_running"
	CheckFailed       Code = "check_failed"
	StoreUnavailable  Code = "store_unavailable"
	SourceUnavailable Code = "source_unavailable"
	ModelUnavailable  Code = "model_unavailable"
	Internal          Code = "internal"
)

// Codes lists every code with its meaning, which is the reference page's text.
var Codes = []struct {
	Code    Code
	Meaning string
}{
	{InvalidArgument, "An argument, a setting or a file's content is missing or wrong"},
	{NotFound, "There is no such job, profile, file, tool or other thing"},
	{TooLarge, "More was sent or asked for than the limit allows"},
	{UnsupportedFormat, "The file is of a kind, or a store of a version, that cannot be read"},
	{PermissionDenied, "The tool is off, the token is wrong, or the path, address or table is out of reach"},
	{Timeout, "The work ran out of time"},
	{Canceled, "The caller stopped the work"},
	{Busy, "Something else holds the store or the file; try again"},
	{StillRunning, "The work goes on in the background; get_run fetches its result"},
	{CheckFailed, "A check that was asked for did not hold"},
	{StoreUnavailable, "The store cannot be opened or written, or is damaged"},
	{SourceUnavailable, "A board, feed, server or folder did not answer as it should"},
	{ModelUnavailable, "No model is set, or its endpoint failed"},
	{Internal, "A fault in jobsift"},
}

// Error is a failure as every surface reports it: the cause in Message, the next step in Hint.
type Error struct {
	Code      Code            `json:"code"`
	Message   message.Message `json:"message"`
	Hint      message.Message `json:"hint"`
	Retryable bool            `json:"retryable"`
	cause     error
}

// Errorf makes an Error; %w keeps the cause for errors.Is and errors.As.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: message.New(format, args...), Retryable: code == Timeout || code == Busy, cause: fmt.Errorf(format, args...)}
}

// WithHint sets the next step to take.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = message.New(format, args...)
	return e
}

// WithRetry marks a failure that may pass by itself.
func (e *Error) WithRetry() *Error {
	e.Retryable = true
	return e
}

// In gives a copy whose message starts with where it happened, such as a file's name.
func (e *Error) In(where string) *Error {
	placed := *e
	placed.Message = message.New("%s: %s", where, e.Message)
	return &placed
}

// For gives a copy that is worded for a surface.
func (e *Error) For(wording *message.Wording) *Error {
	worded := *e
	worded.Message = e.Message.For(wording)
	worded.Hint = e.Hint.For(wording)
	return &worded
}

// AsMessage is the cause, as an argument of another message.
func (e *Error) AsMessage() message.Message { return e.Message }

// WithItsHint is the cause and then the next step, for a failure that is only a warning.
func (e *Error) WithItsHint() message.Message { return message.Join(". ", e.Message, e.Hint) }

func (e *Error) Error() string { return e.Message.String() }

func (e *Error) Unwrap() error { return e.cause }

// AsError gives any error its coded form.
func AsError(err error) *Error {
	var coded *Error
	switch {
	case errors.As(err, &coded):
		return coded
	case errors.Is(err, context.DeadlineExceeded):
		return Errorf(Timeout, "the work ran out of time: %w", err).WithHint("Ask for less, or try again.")
	case errors.Is(err, context.Canceled):
		return Errorf(Canceled, "stopped before the end: %w", err).WithHint("What was stored is kept; run it again to finish.").WithRetry()
	}
	return Errorf(Internal, "%w", err).WithHint("Check the store with %s; if that finds nothing, this is a fault in jobsift.", message.Do("doctor"))
}

// HasCode reports whether err is an Error with that code.
func HasCode(err error, code Code) bool {
	var coded *Error
	return errors.As(err, &coded) && coded.Code == code
}
