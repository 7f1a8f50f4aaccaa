package requirement

import "jobsift/internal/job"

// joint is what stands between an item and the one before. Of several, the greatest counts.
type joint int

const (
	// jointLink is a preposition, or nothing at all: the two items are separate things.
	jointLink joint = iota
	jointComma
	jointAnd
	jointOr
	// jointIncluding opens a list of parts of the item before. Only tools in it are alternatives.
	jointIncluding
	// jointExample opens a list of examples of the item before.
	jointExample
	// jointChoice opens a list of which some are wanted: "one of".
	jointChoice
	// jointBreak is a dash or a closing bracket, which ends any list.
	jointBreak
)

// item is one thing that a sentence names.
type item struct {
	kind   job.AskKind
	option job.Option
	// narrower is the option with the words that qualify it, if there are any.
	narrower job.Option
	joint    joint
	// from and to are its tokens, and clause counts the dashes, brackets and demands before it.
	from, to, clause int
	years            float64
	degree           job.Degree
	// count is how many of the list that it opens are wanted.
	count int
	// trait marks a quality of character, and purpose what only says why the rest is wanted.
	trait, purpose, wish, open bool
}
