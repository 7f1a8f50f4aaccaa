package sqlsandbox

import (
	"strings"

	"jobsift/internal/job"
)

// single gives the one statement of text, without the comments and semicolons around it.
// The driver would run several and answer with the last.
func single(text string, most int) (string, error) {
	if len(text) > most {
		return "", job.Errorf(job.TooLarge, "the SQL has %d bytes; the most is %d", len(text), most).WithHint("Send a shorter statement.")
	}
	start := -1
	end := 0
	closed := false
	for i := 0; i < len(text); {
		length, blank := token(text[i:])
		switch {
		case blank:
		case text[i] == ';':
			closed = start >= 0
		case closed:
			return "", job.Errorf(job.InvalidArgument, "the SQL holds more than one statement").WithHint("Send one SELECT at a time; WITH can name its parts.")
		default:
			end = i + length
			if start < 0 {
				start = i
			}
		}
		i += length
	}
	if start < 0 || strings.ContainsRune(text, 0) {
		return "", job.Errorf(job.InvalidArgument, "the SQL holds no statement").WithHint("Try: SELECT title, company FROM jobs LIMIT 5")
	}
	return text[start:end], nil
}

// token measures the comment, quotation or single byte that text opens with.
func token(text string) (length int, blank bool) {
	for _, pair := range [...][2]string{{"--", "\n"}, {"/*", "*/"}, {"'", "'"}, {`"`, `"`}, {"`", "`"}, {"[", "]"}} {
		if rest, ok := strings.CutPrefix(text, pair[0]); ok {
			_, after, _ := strings.Cut(rest, pair[1])
			return len(text) - len(after), len(pair[0]) == 2
		}
	}
	return 1, strings.IndexByte(" \t\r\n\f", text[0]) >= 0
}
