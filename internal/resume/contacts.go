package resume

import (
	"regexp"
	"strings"

	"jobsift/internal/document"
)

var (
	emailAddress = regexp.MustCompile(`(?:mailto:)?[\pL\d._%+-]+@[\pL\d.-]+\.\pL{2,}`)
	webAddress   = regexp.MustCompile(`(?i)(?:https?://|www\.)[^\s|]+|\b[a-z\d.-]+\.(?:com|org|io|me|dev)/[^\s|]*`)
	// bareDomain is a web address only among the contacts: elsewhere it may be Node.js or Booking.com.
	bareDomain  = regexp.MustCompile(`^[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?:/\S*)?$`)
	phoneNumber = regexp.MustCompile(`\(?\+?\(?\d[\d ()./\-‐‑–]{5,20}\d`)
	yearInside  = regexp.MustCompile(`(?:^|\D)(?:19[5-9]|20[0-4])\d(?:\D|$)`)
)

// takeContacts gives a text without its e-mail addresses, links and phone numbers. Below the head, those are the
// person's own only if the head had none.
func (r *reader) takeContacts(text string, inHead bool) string {
	identity := &r.career.Identity
	found := contactsIn(text, inHead)
	if inHead || len(identity.Emails) == 0 {
		identity.Emails = appendNew(identity.Emails, found.emails...)
	}
	if inHead || len(identity.Phones) == 0 && wordCount(found.rest) < 4 {
		identity.Phones = appendNew(identity.Phones, found.phones...)
	}
	if inHead {
		identity.Links = appendNew(identity.Links, found.links...)
	}
	return found.rest
}

type contacts struct {
	emails, phones, links []string
	rest                  string
}

// contactsIn cuts the contacts out of a text. A local number of seven digits counts only in the head.
func contactsIn(text string, inHead bool) contacts {
	var found contacts
	gap := ""
	fewestDigits := 9
	if inHead {
		gap = document.Apart
		fewestDigits = 7
	}
	if strings.ContainsAny(text, "@/") || strings.Contains(text, "www.") {
		text = emailAddress.ReplaceAllStringFunc(text, func(address string) string {
			found.emails = append(found.emails, strings.TrimPrefix(address, "mailto:"))
			return gap
		})
		text = webAddress.ReplaceAllStringFunc(text, func(address string) string {
			found.links = append(found.links, address)
			return gap
		})
	}
	found.rest = text
	if hasDigit(text) {
		found.rest = phoneNumber.ReplaceAllStringFunc(text, func(written string) string {
			if !isPhone(written, fewestDigits) {
				return written
			}
			found.phones = append(found.phones, written)
			return gap
		})
	}
	return found
}

var (
	notDigit = regexp.MustCompile(`\D`)
	// notPhone matches dates, postcodes and large amounts, which have a phone number's signs.
	notPhone = regexp.MustCompile(`^\(?(?:\d\d?[./-])?\d\d?[./-](?:19|20)\d\d\b|` +
		`^\(?(?:19|20)\d\d[./-]\d\d(?:[./-]\d\d)? ?[-–] ?(?:19|20)|` +
		`^\d{4}-\d\d-\d\d$|^\d{5}-\d{3,4}$|^[\d. ]{1,4}[. ]000[. ]000`)
)

func isPhone(written string, fewestDigits int) bool {
	years := len(yearInside.FindAllString(strings.NewReplacer("-", "--", "–", "--", "/", "//").Replace(written), 2))
	if years == 2 && !strings.Contains(written, "+") || notPhone.MatchString(written) {
		return false
	}
	return len(notDigit.ReplaceAllString(written, "")) >= fewestDigits
}
