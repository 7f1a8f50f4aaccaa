package app

import (
	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/workspace"
)

// OpenFolder confines a workspace to dir, with the store and the settings out of its reach. The caller closes it.
func (a *App) OpenFolder(dir string) (*workspace.Folder, error) {
	return workspace.Open(dir, append(config.PrivateFiles(), a.Store.Path())...)
}

// Root gives the folder of the files toolset, which Config.Files.Root names. The caller closes it.
// It is opened for each call, so that a folder that was replaced meanwhile is followed.
func (a *App) Root() (*workspace.Folder, error) {
	if a.Config.Files.Root == "" {
		return nil, job.Errorf(job.InvalidArgument, "no folder is set for the file tools").WithHint("The owner can start the server with %s.", message.Setting("files.root", ""))
	}
	return a.OpenFolder(a.Config.Files.Root)
}
