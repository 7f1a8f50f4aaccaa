package language

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// common is the topic whose named choices and numbers every other topic of its language can use.
const common = "common"

// Entry is one phrase of a data file, as written there, with the kind and value that it is listed under.
type Entry struct {
	Kind, Value, Phrase string
	Language            Code
	// File and Line say where it stands, for messages.
	File string
	Line int
}

// contents is what some files of one language hold.
type contents struct {
	entries []Entry
	choices map[string]string
}

// load reads the topics of one language: for each name NAME.txt, NAME_*.txt and NAME/*.txt. Any of them may be absent.
func load(files fs.FS, code Code, names ...string) (contents, error) {
	c := contents{choices: map[string]string{}}
	for _, name := range names {
		for _, form := range []string{".txt", "_*.txt", "/*.txt"} {
			paths, err := fs.Glob(files, path.Join("data", string(code), name+form))
			if err != nil {
				return c, err
			}
			for _, file := range paths {
				if err := c.read(files, file, code); err != nil {
					return c, err
				}
			}
		}
	}
	return c, nil
}

func (c *contents) read(files fs.FS, file string, code Code) error {
	text, err := fs.ReadFile(files, file)
	if err != nil {
		return err
	}
	entry := Entry{Language: code, File: file}
	c.entries = slices.Grow(c.entries, bytes.Count(text, []byte(","))+bytes.Count(text, []byte("\n")))
	for line := range strings.Lines(string(text)) {
		entry.Line++
		phrases := strings.TrimSpace(line)
		switch {
		case phrases == "" || line[0] == '#':
			continue
		case line[0] == '@':
			name, choice, ok := strings.Cut(phrases, " = ")
			if !ok {
				return fmt.Errorf(`%s:%d: write a named choice as "@name = a|b"`, file, entry.Line)
			}
			// A name that is given again gains more choices.
			c.choices[name] = strings.TrimPrefix(c.choices[name]+"|"+choice, "|")
			continue
		case line[0] != ' ' && line[0] != '\t':
			label, rest, ok := strings.Cut(phrases, ":")
			if !ok {
				return fmt.Errorf(`%s:%d: write "kind: phrase, phrase", or indent a line that continues a list`, file, entry.Line)
			}
			entry.Kind, entry.Value, _ = strings.Cut(strings.TrimSpace(label), " ")
			phrases = rest
		}
		if entry.Kind == "" {
			return fmt.Errorf(`%s:%d: these phrases stand before any "kind:"`, file, entry.Line)
		}
		for _, phrase := range splitPhrases(phrases) {
			entry.Phrase = phrase
			c.entries = append(c.entries, entry)
		}
	}
	return nil
}

// splitPhrases parts a line's phrases at their commas. A line in double quotes is one phrase.
func splitPhrases(line string) []string {
	line = strings.TrimSpace(line)
	if len(line) > 2 && line[0] == '"' && line[len(line)-1] == '"' {
		return []string{line[1 : len(line)-1]}
	}
	var phrases []string
	for phrase := range strings.SplitSeq(line, ",") {
		if trimmed := strings.TrimSpace(phrase); trimmed != "" {
			phrases = append(phrases, trimmed)
		}
	}
	return phrases
}
