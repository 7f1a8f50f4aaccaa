package language

import (
	"strconv"
	"time"
)

var months = NewTopic("months")

// Month gives the month that a word names or abbreviates; 0 if none.
func Month(code Code, word string) time.Month {
	value, _ := months.In(code).Value("month", word)
	number, err := strconv.Atoi(value)
	if err != nil {
		return 0
	}
	return time.Month(number)
}

// MonthName gives a month's full name, as the language writes it.
func MonthName(code Code, month time.Month) string {
	return months.Phrase(code, "month", strconv.Itoa(int(month)))
}
