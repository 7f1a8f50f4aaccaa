package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
)

func taxonomyCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "taxonomy", Short: "Teach rankings more job titles, from O*NET or ESCO"}
	cmd.AddCommand(&cobra.Command{
		Use: "add PATH...", Short: "Load O*NET or ESCO from a folder, a zip archive or a file", Args: cobra.MinimumNArgs(1),
		Long: "Load O*NET (the Excel or text database, from onetcenter.org) or ESCO (the CSV classification in any language,\n" +
			"from esco.ec.europa.eu). It applies at once to the jobs that are already stored.",
		Example: "  jobsift taxonomy add db_29_3_text.zip\n  jobsift taxonomy add esco/occupations_de.csv",
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.AddTaxonomy, app.AddTaxonomyInput{Paths: args}, renderAddedTaxonomies)
		},
	}, &cobra.Command{
		Use: "list", Short: "List the taxonomies that were added", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.ListTaxonomies, struct{}{}, renderTaxonomies)
		},
	}, &cobra.Command{
		Use: "remove NAME", Short: "Remove a taxonomy: onet, esco, or one language such as esco-de", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.RemoveTaxonomy, app.RemoveTaxonomyInput{Name: args[0]}, func(v *view, out app.TaxonomyList) {
				for _, t := range out.Taxonomies {
					v.linef("Removed %s", t.Name)
				}
			})
		},
	}, &cobra.Command{
		Use: "explain TITLE [OTHER...]", Short: "Show how a title is understood, and how near others are to it", Args: cobra.MinimumNArgs(1),
		Example: `  jobsift taxonomy explain SRE "Platform Engineer" "Site Manager"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.ExplainTitle, app.ExplainTitleInput{Title: args[0], Others: args[1:]}, renderTitleReadings)
		},
	})
	return cmd
}

func renderAddedTaxonomies(v *view, out app.AddedTaxonomies) {
	for _, t := range out.Taxonomies {
		v.linef("Added %s: %s occupations, %s titles", t.Name, count(t.Occupations), count(t.Titles))
	}
	for _, skip := range out.Skips {
		v.notef("%s, line %d was skipped: %s", skip.File, skip.Line, skip.Reason)
	}
	if more := out.Skipped - len(out.Skips); more > 0 {
		v.notef("%s more rows were skipped", count(more))
	}
}

func renderTaxonomies(v *view, out app.TaxonomyList) {
	if len(out.Taxonomies) == 0 {
		v.notef("Only the built-in occupations are in use. `jobsift taxonomy add PATH` adds O*NET or ESCO.")
		return
	}
	var rows [][]string
	for _, t := range out.Taxonomies {
		rows = append(rows, []string{t.Name, count(t.Occupations), count(t.Titles), day(t.AddedAt)})
	}
	v.table([]string{"NAME", "OCCUPATIONS", "TITLES", "ADDED"}, rows)
}

func renderTitleReadings(v *view, out app.TitleReadings) {
	var rows [][]string
	for _, t := range out.Titles {
		var names []string
		for _, o := range t.Occupations {
			names = append(names, fmt.Sprintf("%s (%.2f)", o.Name, o.Weight))
		}
		rows = append(rows, []string{t.Title, fmt.Sprintf("%.2f", t.Similarity), cmp.Or(list(names), "no built-in occupation")})
	}
	v.table([]string{"TITLE", "SIMILARITY", "READ AS"}, rows)
}
