package source

import (
	"html"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

// Resolve reads what a person would give for a source: KIND:BOARD, a feed's name, or a careers or posting URL.
// For a URL of no known kind it gives that URL, and only a look at the page can tell more.
func Resolve(text string) (ref Ref, unknown *url.URL, err error) {
	text = strings.Trim(strings.TrimSpace(text), `<>"'`)
	name, board, _ := strings.Cut(text, ":")
	if kind := KindNamed(name); kind != nil {
		ref, err = kind.ref(strings.TrimSpace(board))
		return ref, nil, err
	}
	if !strings.Contains(name, ".") && !strings.HasPrefix(board, "//") {
		names := make([]string, len(Kinds))
		for i, kind := range Kinds {
			names[i] = kind.Name
		}
		name = words.Clip(name, 60)
		return Ref{}, nil, job.Errorf(job.InvalidArgument, "%q is neither a URL nor a kind of source", name).
			WithHint("Did you mean %q? Give a careers URL, or KIND:BOARD with one of: %s.", words.Nearest(name, names), strings.Join(names, ", "))
	}
	u, err := webAddress(text)
	if err != nil {
		return Ref{}, nil, err
	}
	if ref, ok := locateURL(u); ok {
		return ref, nil, nil
	}
	return Ref{}, u, nil
}

// ref checks a board's name, or finds it in a URL.
func (k *Kind) ref(board string) (Ref, error) {
	if k.Class == ClassAddress {
		u, err := webAddress(board)
		if err != nil {
			return Ref{}, err
		}
		return Ref{k, u.String()}, nil
	}
	if found := boardIn("https://"+strings.TrimPrefix(strings.TrimPrefix(board, "https://"), "http://"), k.locate); found != "" {
		board = found
	} else if plain, err := url.PathUnescape(board); err == nil {
		board = plain
	}
	if isSlug(board) {
		board += k.vendorDomain
	}
	if ref := (Ref{k, board}); ref.valid() {
		return ref, nil
	}
	return Ref{}, job.Errorf(job.InvalidArgument, "%q is not the name of a %s board", words.Clip(board, 60), k.Name).
		WithHint("Write it like %s, or give the careers URL.", k.Example)
}

func (r Ref) valid() bool {
	if r.Board == "" {
		return r.Kind.Class != ClassEmployer
	}
	return r.Kind.validBoard != nil && r.Kind.validBoard(r.Board)
}

func webAddress(text string) (*url.URL, error) {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || len(text) > 2000 {
		return nil, job.Errorf(job.InvalidArgument, "that is not a web address without a password").
			WithHint("Give an http or https URL. For a file on this machine, use %s, or %s for a list of sources.", message.Do("import"), message.Argument("from", ""))
	}
	u.Fragment = ""
	return u, nil
}

func locateURL(u *url.URL) (Ref, bool) {
	host := strings.ToLower(u.Hostname())
	path := pathSegments(u)
	query := u.Query()
	for _, kind := range Kinds {
		if kind.locate == nil {
			continue
		}
		if board, ok := kind.locate(host, path, query); ok && (Ref{kind, board}).valid() {
			return Ref{kind, board}, true
		}
	}
	return Ref{}, false
}

var anyLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`//[\w.-]+\.[a-z]{2,}[^\s"'<>()\[\]\\]*`) })

// LinkedBoards finds the employer boards that a link, a text or a page refers to, each once.
func LinkedBoards(text string) []Ref {
	var found []Ref
	seen := map[string]bool{}
	for _, link := range anyLink().FindAllString(strings.ReplaceAll(html.UnescapeString(text), `\/`, "/"), 5000) {
		u, err := url.Parse("https:" + strings.TrimRight(link, ".,;:!?"))
		if err != nil {
			continue
		}
		if ref, ok := locateURL(u); ok && ref.Kind.Class == ClassEmployer && !seen[ref.Name()] {
			found = append(found, ref)
			seen[ref.Name()] = true
		}
	}
	return found
}
