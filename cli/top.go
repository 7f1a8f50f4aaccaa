package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
)

// topFlag adds --top, and --limit as its other name. A number out of range is wrong usage.
func topFlag(cmd *cobra.Command, into *int, usual int) {
	*into = usual
	cmd.Flags().VarP((*rowCount)(into), "top", "n", "how many rows to show, up to 10,000")
	cmd.Flags().Var((*rowCount)(into), "limit", "the same as --top")
	_ = cmd.Flags().MarkHidden("limit")
}

type rowCount int

func (r *rowCount) String() string { return strconv.Itoa(int(*r)) }

func (r *rowCount) Type() string { return "int" }

func (r *rowCount) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > app.MaxOwnerRows {
		return fmt.Errorf("give a number from 1 to %s", count(app.MaxOwnerRows))
	}
	*r = rowCount(n)
	return nil
}
