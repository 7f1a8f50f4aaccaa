package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"strconv"
	"strings"

	"jobsift/internal/job"
)

// ldValue is a value of JSON-LD, where any property may be a text, an object or a list of either.
type ldValue struct{ value any }

func (v *ldValue) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(&v.value)
}

func (v ldValue) list() []ldValue {
	items, ok := v.value.([]any)
	if !ok && v.value != nil {
		return []ldValue{v}
	}
	list := make([]ldValue, len(items))
	for i, item := range items {
		list[i] = ldValue{item}
	}
	return list
}

// at gives a property of the value, or of the first of a list.
func (v ldValue) at(key string) ldValue {
	for _, item := range v.list() {
		if fields, ok := item.value.(map[string]any); ok {
			return ldValue{fields[key]}
		}
	}
	return ldValue{}
}

// text gives the value itself, the first of a list, or that property of an object.
func (v ldValue) text(key string) string {
	switch value := v.value.(type) {
	case string:
		if value == "UNAVAILABLE" {
			return ""
		}
		return strings.TrimSpace(value)
	case json.Number:
		return value.String()
	case map[string]any:
		return ldValue{value[key]}.text(key)
	case []any:
		if len(value) > 0 {
			return ldValue{value[0]}.text(key)
		}
	}
	return ""
}

func (v ldValue) name() string { return html.UnescapeString(v.text("name")) }

func (v ldValue) texts() (texts []string) {
	for _, item := range v.list() {
		if text := item.name(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// record reads a JobPosting.
func (v ldValue) record() job.Record {
	record := job.Record{
		Title: cmp.Or(v.at("title").name(), v.at("name").name()), Company: v.at("hiringOrganization").name(), Department: v.at("occupationalCategory").name(),
		Description: unescapedHTML(v.at("description").text("@value")), URL: v.at("url").text("@id"), PostedAt: boardTime(v.at("datePosted").text("@value")),
		EmploymentType: addressOf(v.at("employmentType").texts()...), ClosesAt: boardTime(v.at("validThrough").text("@value")),
	}
	for _, extra := range [][2]string{{"Responsibilities", "responsibilities"}, {"Qualifications", "qualifications"}, {"Experience", "experienceRequirements"}} {
		if text := joinFilled("<br>", v.at(extra[1]).texts()...); !strings.Contains(record.Description, text) {
			record.Description += titledHTML(extra[0], text)
		}
	}
	if months := plainNumber(v.at("experienceRequirements").at("monthsOfExperience").text("")); months > 0 {
		record.Experience = strconv.Itoa(int(months/12)) + " years"
	}
	for _, skills := range v.at("skills").texts() {
		record.Skills = append(record.Skills, strings.Split(strings.ReplaceAll(skills, ", ", ","), ",")...)
	}
	if v.at("jobLocationType").name() == "TELECOMMUTE" {
		record.Workplace = "remote"
		for _, area := range v.at("applicantLocationRequirements").texts() {
			addPlace(&record, area, "")
		}
	}
	for _, place := range v.at("jobLocation").list() {
		address := place.at("address")
		city := address.at("addressLocality").name()
		full := cmp.Or(addressOf(city, address.at("addressRegion").name(), address.at("addressCountry").name()), address.name())
		// A name such as "Bellevue, WA" outranks an address that is the head office's; one such as "HQ" does not.
		if name := place.name(); full == "" || strings.Contains(name, ",") && !strings.Contains(name, city) {
			full = name
		}
		addPlace(&record, full, "")
	}
	record.Pay, record.PayText = v.pay()
	return record
}

// pay gives the salary as numbers, or as words where the page writes more than a plain number.
func (v ldValue) pay() (*job.Pay, string) {
	salary := v.at("baseSalary")
	amount := salary.at("value")
	currency := cmp.Or(salary.at("currency").name(), v.at("salaryCurrency").name())
	unit := cmp.Or(amount.at("unitText").name(), salary.at("unitText").name())
	low := cmp.Or(amount.at("minValue").name(), salary.at("minValue").name())
	high := cmp.Or(amount.at("maxValue").name(), salary.at("maxValue").name())
	if low+high == "" {
		low = salary.text("value")
		high = low
	}
	worded := func(text string) bool { return plainNumber(text) == 0 && strings.ContainsAny(text, "123456789") }
	switch {
	case worded(low) || worded(high):
		return nil, joinFilled(" ", joinFilled(" - ", low, high), currency, strings.TrimSuffix("per "+strings.ToLower(unit), "per "))
	case worded(currency):
		return nil, currency
	}
	return declaredPay(plainNumber(low), plainNumber(high), currency, unit), ""
}
