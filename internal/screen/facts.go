package screen

import (
	"context"
	"encoding/json"
	"runtime"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/normalize"
	"jobsift/internal/resume"
	"jobsift/internal/store"
)

// factsVersion changes whenever resumes are read differently. Stored ones are then read again from their text.
const factsVersion = 10_000*normalize.Version + 100*resume.Version + 2

// facts is all that ranking needs of a resume, so that a new job reads no text.
type facts struct {
	Career   job.Career    `json:"career"`
	Findings []job.Finding `json:"findings,omitempty"`
	// Fingerprint is equal for files with the same text.
	Fingerprint uint32 `json:"fingerprint"`
	// Stems holds the stem of each telling word, once for each line that has it, sorted and joined by spaces.
	Stems string `json:"stems"`
	// LongLines has a hash of each line that is too long for two writers to arrive at by chance.
	LongLines []uint32 `json:"long_lines,omitempty"`
}

// readFacts reads a resume's text. findings are those of its file; pasted are hashes of lines to leave out.
func readFacts(text string, findings []job.Finding, pasted []uint32) *facts {
	kept, removed := withoutStuffing(text, pasted)
	f := &facts{Career: resume.Read(kept), Fingerprint: fingerprintOf(text), LongLines: longLines(kept)}
	f.Findings = slices.DeleteFunc(slices.Clone(findings), func(found job.Finding) bool { return found.Kind == FindingStuffing })
	if removed > 0 {
		f.Findings = append(f.Findings, job.Finding{Kind: FindingStuffing, Field: "document", Count: removed})
	}
	f.Stems = resumeStems(language.Code(f.Career.Language), f.Career)
	return f
}

func (f *facts) stored(id string) store.StoredResume {
	encoded, _ := json.Marshal(f) // strings and numbers always encode
	return store.StoredResume{ID: id, Version: factsVersion, Facts: encoded}
}

func (f *facts) name() string { return f.Career.Identity.Name }

// contacts gives the e-mail addresses and the phone numbers, each in one spelling.
func (f *facts) contacts() []string {
	var contacts []string
	for _, contact := range slices.Concat(f.Career.Identity.Emails, f.Career.Identity.Phones) {
		if key := contactKey(contact); key != "" {
			contacts = append(contacts, key)
		}
	}
	return contacts
}

// contactKey is an address in lower case, or a number's last digits, which the country's prefix does not change.
// It is empty for any other text.
func contactKey(contact string) string {
	const localDigits = 9
	if strings.Contains(contact, "@") {
		return strings.ToLower(strings.TrimSpace(contact))
	}
	digits := strings.Join(strings.FieldsFunc(contact, func(r rune) bool { return r < '0' || r > '9' }), "")
	if len(digits) < localDigits {
		return ""
	}
	return digits[len(digits)-localDigits:]
}

// fingerprintOf is equal for texts that differ only in spacing.
func fingerprintOf(text string) uint32 {
	return uint32(xxhash.Sum64String(strings.Join(strings.Fields(text), " ")))
}

// loadFacts gives the facts of those resumes that are stored, by id. It also returns the ones that it had to read
// again from their text, for the caller to store.
func loadFacts(ctx context.Context, st *store.Reader, ids []string) (map[string]*facts, []store.StoredResume, error) {
	rows, err := st.StoredResumes(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	loaded := make([]*facts, len(rows))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, row := range rows {
		group.Go(func() (err error) {
			loaded[i], err = decodeFacts(ctx, st, row)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	byID := make(map[string]*facts, len(rows))
	var renewed []store.StoredResume
	for i, row := range rows {
		byID[row.ID] = loaded[i]
		if row.Version != factsVersion {
			renewed = append(renewed, loaded[i].stored(row.ID))
		}
	}
	return byID, renewed, nil
}

func decodeFacts(ctx context.Context, st *store.Reader, row store.StoredResume) (*facts, error) {
	if row.Version == factsVersion {
		f := &facts{}
		if err := json.Unmarshal(row.Facts, f); err != nil {
			return nil, job.Errorf(job.Internal, "a stored resume is damaged: %w", err).
				WithHint("Screen the folder again with %s.", message.Argument("reread", ""))
		}
		return f, nil
	}
	var older struct {
		Findings []job.Finding `json:"findings"`
	}
	_ = json.Unmarshal(row.Facts, &older) // without its findings, the resume is still read
	text, err := st.ResumeText(ctx, row.ID)
	if err != nil {
		return nil, err
	}
	return readFacts(text, older.Findings, nil), nil
}

// Anonymous gives all that a model is sent of a resume's text: facts and lines about work, with nothing personal.
func Anonymous(text string) string { return readFacts(text, nil, nil).anonymous() }

func (f *facts) anonymous() string { return strings.Join(resume.WorkLines(f.Career), "\n") }
