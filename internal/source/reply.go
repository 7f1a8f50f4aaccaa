package source

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"jobsift/internal/job"
)

// Reply reads a saved reply of a built-in board or feed, an RSS or Atom feed, or a page with JobPosting
// data, by the parser that sync uses. It reports false for anything else, and for a reply that is cut short.
// name is the file's, or KIND:BOARD, for replies that do not name their board. A row that could not
// be read comes back without a title.
func Reply(body []byte, name string) ([]job.Record, bool) {
	kind, parse := recognise(trimLead(body))
	if kind == nil {
		return nil, false
	}
	ref := Ref{Kind: kind}
	if strings.HasPrefix(name, kind.Name+":") {
		if named, _, err := Resolve(name); err == nil {
			ref = named
		}
	}
	listing, err := parse(ref.Board)
	if err != nil {
		return nil, false
	}
	if listing.board != "" {
		ref.Board = listing.board
	}
	ref.sign(listing.Records)
	if ref.Board == "" && (kind.Class == ClassEmployer || kind.Class == ClassAddress) {
		stem, _, _ := strings.Cut(strings.ToLower(filepath.Base(name)), ".")
		for i := range listing.Records {
			// Two boards that number their jobs from 1 can be saved under one name.
			listing.Records[i].Source = kind.Name + ":" + stem
			listing.Records[i].LocalID = len(listing.Records[i].ExternalID) < 6
		}
	}
	ref.NameCompany(listing.Records, "")
	return listing.Records, true
}

// Refusal gives an error for a saved reply in which a board refuses a request, and nil for anything else.
func Refusal(body []byte) error {
	const longest = 2048
	body = trimLead(body)
	if len(body) > longest || !bytes.HasPrefix(body, []byte("{")) {
		return nil
	}
	paths := keyPaths(body)
	for _, marks := range []string{"type title details meta=[]", "httpCode code message", "ok errors", "ok error", "success error", "status error"} {
		if paths.has("", marks) && len(paths) <= 5 {
			return job.Errorf(job.UnsupportedFormat, "it is a board's error message, and holds no job").WithHint("Check the address that it was saved from, and save it again.")
		}
	}
	return nil
}

// recognise tells a reply's kind from its opening, and gives the parser that suits its form.
func recognise(body []byte) (*Kind, func(board string) (Listing, error)) {
	list := func(kind *Kind, body []byte) (*Kind, func(string) (Listing, error)) {
		return kind, func(board string) (Listing, error) { return kind.parse(body, board) }
	}
	detail := func(kind *Kind) (*Kind, func(string) (Listing, error)) {
		return kind, func(board string) (Listing, error) {
			record, err := kind.parseDetail(body, board)
			return Listing{Records: []job.Record{record}, board: boardIn(record.URL, kind.locate)}, err
		}
	}
	if !bytes.HasPrefix(body, []byte("{")) && !bytes.HasPrefix(body, []byte("[")) {
		marked := func(mark string) bool {
			return mark != "" && bytes.Contains(body, []byte(mark)) && markupRoot(body) != ""
		}
		for _, kind := range Kinds {
			if marked(kind.detailPageMark) {
				return detail(kind)
			}
			if !marked(kind.pageMark) {
				continue
			}
			// Any page may hold the mark by chance.
			if listing, err := kind.parse(body, ""); err == nil && slices.ContainsFunc(listing.Records, Readable) {
				return list(kind, body)
			}
		}
		return list(markupKind(body), body)
	}
	paths := keyPaths(body)
	for _, kind := range Kinds {
		bare := kind.rowMarks != "" && paths.has("", kind.rowMarks)
		marked := func(marks string) bool { return paths.has("", marks) }
		switch {
		case slices.ContainsFunc(kind.detailMarks, marked):
			return detail(kind)
		case bare && body[0] == '{':
			return list(kind, slices.Concat([]byte("["), body, []byte("]")))
		case bare, kind.envelope != "" && paths.has(kind.envelope+".", kind.rowMarks), slices.ContainsFunc(kind.replyMarks, marked):
			return list(kind, body)
		}
	}
	return nil, nil
}

func markupKind(body []byte) *Kind {
	root := markupRoot(body)
	opening := body[:min(len(body), 4096)]
	for _, kind := range Kinds {
		if root != "" && root == kind.markupRoot || isFeedRoot(root) && kind.feedMark != "" && bytes.Contains(opening, []byte(kind.feedMark)) {
			return kind
		}
	}
	switch {
	case isFeedRoot(root) && isSuccessFactorsFeed(body):
		return &successFactors
	case isFeedRoot(root):
		return &anyFeed
	case root != "" && bytes.Contains(body, []byte("JobPosting")):
		return &anyPage
	}
	return nil
}

// pathSet holds the keys of a JSON document as paths such as jobs.title, in which arrays leave no trace.
// A key whose value is an empty array is also there as jobs=[].
type pathSet map[string]struct{}

func (p pathSet) has(prefix, marks string) bool {
	for mark := range strings.FieldsSeq(marks) {
		if _, ok := p[prefix+mark]; !ok {
			return false
		}
	}
	return true
}

// keyPaths reads only the opening of a document, which holds its first rows, so that its cost has a bound.
func keyPaths(body []byte) pathSet {
	const mostKeys, deepest, mostBytes = 200, 3, 1 << 20
	paths := pathSet{}
	keys := 0
	var visit func(v gjson.Result, prefix string, depth int)
	visit = func(v gjson.Result, prefix string, depth int) {
		v.ForEach(func(key, member gjson.Result) bool {
			if v.IsArray() {
				if member.IsObject() {
					visit(member, prefix, depth)
				}
				return keys < mostKeys
			}
			paths[prefix+key.Str] = struct{}{}
			if member.IsArray() && !member.Get("0").Exists() {
				paths[prefix+key.Str+"=[]"] = struct{}{}
			}
			if depth < deepest {
				keys++
			}
			if depth < deepest && member.Type == gjson.JSON {
				visit(member, prefix+key.Str+".", depth+1)
			}
			return keys < mostKeys
		})
	}
	visit(gjson.ParseBytes(body[:min(len(body), mostBytes)]), "", 1)
	return paths
}
