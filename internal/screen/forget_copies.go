package screen

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/message"
	"jobsift/internal/savefile"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// FromLogs takes the people out of every decision log that jobsift wrote and can still find; with everyone, it deletes
// the logs. It gives the paths of those that it changed, and of those that it could not reach.
func (f *Forgetting) FromLogs(ctx context.Context, st *store.Reader) (changed, left []string, err error) {
	logs, err := f.findLogs(ctx, st)
	for _, name := range logs {
		if !filepath.IsAbs(name) { // on a file server
			left = append(left, name)
			continue
		}
		switch held, err := f.fromLog(name); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			left = append(left, name)
		case held:
			changed = append(changed, name)
		}
	}
	return changed, left, err
}

// findLogs gives the recorded logs, and those that lie beside the people's files or any review's.
func (f *Forgetting) findLogs(ctx context.Context, st *store.Reader) ([]string, error) {
	logs, err := st.Copies(ctx, store.CopyDecisionLog)
	reviews, listErr := Reviews(ctx, st, "", -1)
	var dirs []string
	for _, v := range reviews {
		dirs = append(dirs, filepath.Join(v.Folder, v.Dir), filepath.Join(v.Folder, path.Dir(v.Dir)))
		if v.FinishedAt != "" && strings.Contains(v.Folder, "://") {
			logs = append(logs, v.Folder+"/"+path.Join(v.Dir, v.LogName()))
		}
	}
	for _, subject := range f.Subjects {
		for _, file := range subject.Files {
			dirs = append(dirs, file.Folder, filepath.Join(file.Folder, path.Dir(file.Source)))
		}
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		if filepath.IsAbs(dir) {
			logs = append(logs, logsIn(dir)...)
		}
	}
	slices.Sort(logs)
	return slices.Compact(logs), errors.Join(err, listErr)
}

func logsIn(dir string) (logs []string) {
	entries, _ := os.ReadDir(dir) // a folder that is gone holds none
	for _, entry := range entries {
		if IsLog(entry.Name()) {
			logs = append(logs, filepath.Join(dir, entry.Name()))
		}
	}
	return logs
}

// fromLog rewrites one log, and reports whether it held the people. A file that has become something else is not touched.
func (f *Forgetting) fromLog(name string) (held bool, err error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return false, err
	}
	var log Log
	if isLog := json.Unmarshal(data, &log) == nil && log.ReviewID != "" && log.Files != nil; !isLog {
		if slices.ContainsFunc(f.ids(), func(id string) bool { return strings.Contains(string(data), id) }) {
			return true, errors.New("not a decision log")
		}
		return false, nil
	}
	if f.All {
		return true, os.Remove(name)
	}
	before := log.Encode()
	f.clean(&log)
	after := log.Encode()
	if slices.Equal(before, after) {
		return false, nil
	}
	return true, savefile.Write(name, after, savefile.Options{Replace: true})
}

func (f *Forgetting) clean(log *Log) {
	known := f.isIn(log.Steps)
	var files []string
	for id, file := range log.Files {
		if f.covers(id) {
			known = true
			files = append(files, file)
			delete(log.Files, id)
		}
	}
	for _, subject := range f.Subjects {
		for _, file := range subject.Files {
			files = append(files, file.Path)
		}
	}
	log.Results = slices.DeleteFunc(log.Results, func(c *Candidate) bool { return c == nil || c.Person == nil || f.covers(c.ID) })
	for _, c := range log.Results {
		c.Note = f.fromText(c.Note, known)
	}
	log.NotAssessed = slices.DeleteFunc(log.NotAssessed, func(unread Unread) bool { return slices.Contains(files, unread.File) })
	log.Summary = message.Text(f.fromText(log.Summary.String(), false))
	log.Decisions = f.fromChoices(log.Decisions, known)
	log.Steps = f.fromSteps(log.Steps, known)
}

// Backups gives the backups that still hold the people.
// jobsift never changes a backup. One that cannot be looked into is listed too.
func (f *Forgetting) Backups(ctx context.Context, st *store.Store) ([]string, error) {
	backups, err := st.BackupCopies(ctx)
	ids := f.ids()
	if f.All {
		ids = nil
	} else if len(ids) == 0 { // an unreadable file
		ids = []string{f.Subjects[0].Files[0].Path}
	}
	return slices.DeleteFunc(backups, func(name string) bool {
		holds, err := store.BackupHolds(ctx, name, ids)
		return err == nil && !holds
	}), err
}

// Originals gives the people's files in folders on disk or on a server, which are not jobsift's to delete.
func (f *Forgetting) Originals() (paths []string) {
	for _, subject := range f.Subjects {
		for _, file := range subject.Files {
			name := file.Folder + "/" + file.Source
			_, err := os.Stat(name)
			gone := filepath.IsAbs(name) && errors.Is(err, fs.ErrNotExist)
			if !IsUploads(file.Folder) && !gone && !slices.Contains(paths, name) {
				paths = append(paths, name)
			}
		}
	}
	return paths
}

// UnreadNamesakes gives the files that could not be read and whose names hold a forgotten person's whole name.
func (f *Forgetting) UnreadNamesakes(everyone *Pool) (paths []string) {
	for _, unread := range everyone.Unread {
		if !f.All && slices.ContainsFunc(f.Subjects, func(s Subject) bool { return words.HasPhrase(words.Split(unread.File), words.Split(s.writtenName)) }) {
			paths = append(paths, unread.Folder+"/"+unread.File)
		}
	}
	return paths
}
