package cli

import "github.com/spf13/cobra"

// commandGroup is a heading of the help page, and the commands under it.
type commandGroup struct {
	title    string
	commands []newCommand
}

type newCommand func(*session) *cobra.Command

// commands lists every command.
func commands() []commandGroup {
	return []commandGroup{
		{"Find jobs:", []newCommand{
			askCommand,
			explainCommand,
			exportCommand,
			fitCommand,
			initCommand,
			insightsCommand,
			profileCommand,
			careerCommand,
			rankCommand,
			searchCommand,
			showCommand,
			sqlCommand,
		}},
		{"Gather postings:", []newCommand{
			addCommand,
			correctCommand,
			removeCommand,
			directoryCommand,
			importCommand,
			sourceCommand,
			syncCommand,
		}},
		{"Keep track:", []newCommand{
			labelCommand,
			tailorCommand,
			letterCommand,
			prepareCommand,
			trackCommand,
		}},
		{"Screen resumes:", []newCommand{
			resumesCommand,
			reviewCommand,
			screenCommand,
		}},
		{"Serve agents and browsers:", []newCommand{
			demoCommand,
			mcpCommand,
			openCommand,
			passwordCommand,
			serveCommand,
			tokenCommand,
		}},
		{"Measure and maintain:", []newCommand{
			backupCommand,
			cacheCommand,
			dbCommand,
			doctorCommand,
			evalCommand,
			mergeCommand,
			pruneCommand,
			rereadCommand,
			runsCommand,
			statsCommand,
			taxonomyCommand,
			unmergeCommand,
		}},
	}
}
