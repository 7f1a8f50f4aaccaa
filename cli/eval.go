package cli

import (
	"encoding/json"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"jobsift/eval/recall"
	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/plaintext"
	"jobsift/internal/rank"
)

func evalCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "eval", Short: "Measure how good and how costly a ranking is"}
	cmd.AddCommand(evalTokensCommand(s), recallCommand(s))
	return cmd
}

// recallFlags are those of eval recall that are not yet in the form that the operation takes.
type recallFlags struct {
	against                  app.Contender
	againstProfile, baseline string
	minRecall                float64
	floors                   map[string]string
	noLoss                   []string
}

func recallCommand(s *session) *cobra.Command {
	var in app.RecallInput
	var given recallFlags
	cmd := &cobra.Command{
		Use: "recall", Short: "Measure the ranking against labels, compare two rankings, and name each good job that is lost", Args: cobra.NoArgs,
		Example: `  jobsift --sample eval recall
  jobsift eval recall --set my-labels --learn 10
  jobsift eval recall --against-profile wider.json
  jobsift eval recall --min ndcg_at_10=0.7 --each-profile
  jobsift eval recall --json > baseline.json
  jobsift eval recall --baseline baseline.json --no-loss ndcg_at_10,recall`,
	}
	profile := s.profileFlag(cmd)
	runFile := s.fileFlag(cmd, "run-file", "", "write the ranking to this `FILE` as a TREC run")
	modes := []rank.Mode{rank.ModeDeterministic, rank.ModeStaged}
	flags := cmd.Flags()
	flags.StringVar(&in.Set, "set", "", "a `DIR` with qrels.tsv and profiles/NAME.json, instead of the store's labels")
	flags.IntVarP(&in.Top, "top", "n", 0, "the last cut-off of recall (default 100), and the rows that a model ranks (default 10)")
	flags.IntVar(&in.Relevant, "relevant", 0, "the least `GRADE` that counts as relevant (default: the best given for recall, else 1)")
	flags.BoolVar(&in.PrefilterOnly, "prefilter-only", false, "stop after the gates")
	flags.IntVar(&in.Learn, "learn", 0, "also label `N` rows, the first ones and those that label next offers, and measure what that does for the rest")
	choiceFlag(cmd, &in.Mode, "mode", "how far the ranking goes", modes)
	flags.StringVar(&in.Run, "run", "", "measure the shortlist of this past `RUN`, instead of ranking now")
	flags.StringVar(&given.againstProfile, "against-profile", "", "compare with this profile's `FILE` or name, on the same labels")
	choiceFlag(cmd, &given.against.Mode, "against-mode", "compare with this mode", modes)
	flags.StringVar(&given.against.Run, "against-run", "", "compare with this past `RUN`")
	flags.StringVar(&given.baseline, "baseline", "", "compare with this `FILE`, which --json wrote earlier")
	flags.Float64Var(&given.minRecall, "min-recall", 0, "exit 1 if recall after the last stage is below this share")
	flags.StringToStringVar(&given.floors, "min", nil, "exit 1 if a figure is below its floor, as `FIGURE=SHARE`")
	flags.StringSliceVar(&given.noLoss, "no-loss", nil, "exit 1 if one of these `FIGURES` fell in the comparison")
	flags.BoolVar(&in.EachProfile, "each-profile", false, "hold the worst profile to the checks, instead of the mean")
	for _, other := range []string{"against-profile", "against-mode", "against-run"} {
		cmd.MarkFlagsMutuallyExclusive("baseline", other)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if err := given.addChecks(cmd, &in); err != nil {
			return err
		}
		if err := given.addOtherSide(cmd, s, &in); err != nil {
			return err
		}
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		return runRecall(cmd, s, in, runFile)
	}
	return cmd
}

func runRecall(cmd *cobra.Command, s *session, in app.RecallInput, runFile *outputFile) error {
	if err := runFile.check(); err != nil {
		return err
	}
	in.RunFile = runFile.path != ""
	out, err := call(cmd.Context(), s, app.EvalRecall, in)
	if err == nil && in.RunFile {
		err = runFile.write([]byte(out.RunFile))
	}
	if err == nil {
		err = show(s, out, renderRecall)
	}
	if err == nil && len(out.Failures) > 0 {
		return job.Errorf(job.CheckFailed, "%s", message.Join("; ", out.Failures[:min(len(out.Failures), 10)]...)).
			WithHint("A check holds only if every label was measured. Each lost job above names the stage that lost it.")
	}
	return err
}

func (f *recallFlags) addChecks(cmd *cobra.Command, in *app.RecallInput) error {
	in.Floors = map[recall.Figure]float64{}
	if cmd.Flags().Changed("min-recall") {
		in.Floors[recall.Recall] = f.minRecall
	}
	for name, text := range f.floors {
		figure, err := figureNamed("--min", name)
		if err != nil {
			return err
		}
		if in.Floors[figure], err = strconv.ParseFloat(text, 64); err != nil {
			return usagef("the floor of %s is a share from 0 to 1, not %q", figure, text)
		}
	}
	for figure, floor := range in.Floors {
		if isShare := floor >= 0 && floor <= 1; !isShare {
			return usagef("the floor of %s is a share from 0 to 1, not %g", figure, floor)
		}
	}
	for _, name := range f.noLoss {
		figure, err := figureNamed("--no-loss", name)
		if err != nil {
			return err
		}
		in.NoLoss = append(in.NoLoss, figure)
	}
	return nil
}

func figureNamed(flag, name string) (recall.Figure, error) {
	if name == "" {
		return "", usagef("%s needs a figure's name", flag)
	}
	figure, err := app.OneOf(flag, recall.Figure(name), recall.Figures)
	if err != nil {
		return "", usageError{err}
	}
	return figure, nil
}

func (f *recallFlags) addOtherSide(cmd *cobra.Command, s *session, in *app.RecallInput) (err error) {
	if f.againstProfile != "" {
		a, err := s.app(cmd.Context())
		if err != nil {
			return err
		}
		if f.against.ProfileRef, err = a.ProfileFrom(cmd.Context(), f.againstProfile); err != nil {
			return err
		}
	}
	switch {
	case f.baseline != "":
		in.Baseline, err = readBaseline(f.baseline)
	case f.against != app.Contender{}:
		in.Against = &f.against
	case len(in.NoLoss) > 0:
		err = usagef("--no-loss needs --baseline, --against-profile, --against-mode or --against-run")
	}
	return err
}

func readBaseline(path string) ([]recall.Report, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, job.Errorf(job.NotFound, "cannot read the baseline: %w", err).WithHint("Check the path.")
	}
	var saved app.RecallOutput
	if json.Unmarshal([]byte(plaintext.Decode(data)), &saved) != nil || len(saved.Profiles) == 0 {
		return nil, job.Errorf(job.UnsupportedFormat, "%s is not a baseline", path).WithHint("Make one with `jobsift eval recall --json > FILE`.")
	}
	return saved.Profiles, nil
}
