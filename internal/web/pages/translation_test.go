package pages

import (
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"jobsift/internal/web/locale"
	"jobsift/internal/web/pages/browsertest"
)

var missingKeys = flag.String("missing", "", "write the keys that a language lacks to this file, as JSON")

var (
	// The recruiter's pages, the console and what only commands or agents meet stay in English.
	notSeekers = regexp.MustCompile(`^(screen|console|runs|recall|run_diff|run\.|sql|schema|radar|tokens|decode|dispatch|notify|label_next|ask)|_test\.go$`)
	speaking   = []string{"match", "app", "resume", "profile", "kit", "track", "ingest", "fetch", "document", "spreadsheet", "directory", "source"}
	prose      = regexp.MustCompile(`^[A-Z][a-z]+$|^[A-Z][^/=;{]*[a-z].* |^(the|%s) [^<=]*[a-z]{3}`)
	nounCount  = regexp.MustCompile(`plural[ (].*?"([a-z -]+)"`)
	quoted     = regexp.MustCompile(`(?:"outcome-head"|\bt|or \.Message) "([^"]+)"`)
	letters    = regexp.MustCompile(`(^|[^%\]a-z])[a-zA-Z]{2}`)
	verbs      = regexp.MustCompile(`%(\[\d\])?[-+.\d]*[a-z]|\{\d+\}`)
)

func seekersFiles(t *testing.T, pattern string) map[string]string {
	paths, _ := filepath.Glob(pattern)
	sources := map[string]string{}
	for _, path := range paths {
		body, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if !notSeekers.MatchString(filepath.Base(path)) {
			sources[path] = string(body)
		}
	}
	return sources
}

// constant gives the text of a string, or of a sum of strings.
func constant(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.BinaryExpr:
		if left, right := constant(e.X), constant(e.Y); left != "" && right != "" {
			return left + right
		}
	}
	return ""
}

// goKeys gives the formats of a file's messages, and with labels every other string that reads as prose.
func goKeys(t *testing.T, source string, labels bool) (keys []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	keyAt := map[string]int{"message.New": 0, "job.Errorf": 1, ".WithHint": 0, ".reason": 0, ".tradeoff": 0, ".detail": 0, ".drop": 1, ".say": 0, ".warn": 0}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			for name, at := range keyAt {
				if strings.HasSuffix(source[node.Fun.Pos()-1:node.Fun.End()-1], name) && at < len(node.Args) {
					keys = append(keys, strings.ReplaceAll(constant(node.Args[at]), "%w", "%v"))
				}
			}
		case *ast.BasicLit:
			if labels && prose.MatchString(constant(node)) {
				keys = append(keys, strings.ReplaceAll(constant(node), "%w", "%v"))
			}
		}
		return true
	})
	return keys
}

func seekersKeys(t *testing.T) (keys []string) {
	counts := func(source string) {
		for _, match := range nounCount.FindAllStringSubmatch(source, -1) {
			keys = append(keys, "%d "+match[1]+"s")
		}
	}
	for _, pattern := range []string{"templates/*.html", "templates/parts/*.html"} {
		for _, source := range seekersFiles(t, pattern) {
			keys = append(keys, locale.TemplateKeys(source)...)
			counts(source)
			for _, match := range quoted.FindAllStringSubmatch(source, -1) {
				keys = append(keys, match[1])
			}
		}
	}
	for _, source := range seekersFiles(t, "*.go") {
		keys = append(keys, goKeys(t, source, true)...)
		counts(source)
	}
	for _, name := range speaking {
		for _, source := range seekersFiles(t, filepath.Join("..", "..", name, "*.go")) {
			keys = append(keys, goKeys(t, source, false)...)
		}
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool {
		return !letters.MatchString(key) || plainKeys[key] != "" || strings.Contains(key, "://") && !strings.Contains(key, ". ")
	})
}

func TestEveryLanguageHasAllThatASeekerReads(t *testing.T) {
	keys := seekersKeys(t)
	for _, l := range locale.All()[1:] {
		missing := slices.DeleteFunc(slices.Clone(keys), l.Has)
		if len(missing) > 0 {
			t.Errorf("%s lacks %d of %d texts, such as %q; -missing FILE lists them", l.Tag, len(missing), len(keys), missing[0])
		}
		if *missingKeys != "" && len(missing) > 0 {
			body, _ := json.MarshalIndent(missing, "", " ")
			if err := os.WriteFile(*missingKeys, body, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for _, key := range keys {
			slotsOf := func(text string) []string { return slices.Sorted(slices.Values(verbs.FindAllString(text, -1))) }
			if text := l.Text(key); !strings.Contains(text, "%[") && !slices.Equal(slotsOf(key), slotsOf(text)) || strings.Contains(text, "{{") {
				t.Errorf("%s: %q does not have the slots of %q", l.Tag, text, key)
			}
		}
	}
}

func TestBrowserSpeaksPortugueseWhenAsked(t *testing.T) {
	c := sampleClient(t)
	b := browsertest.New(t, c.handler)
	b.Open("/app/settings")
	b.Fill("#language select", "pt-BR")
	b.See("Configurações")
	for path := range everyPage {
		b.Open(path)
		if shown := b.Text("body"); strings.Contains(shown, "%!") || !strings.Contains(shown, "Candidaturas") {
			t.Errorf("%s says %.300s", path, shown)
		}
		b.Screenshot("pt" + strings.NewReplacer("/", "-", "?", "-").Replace(path))
	}
	b.Open("/app/shortlist")
	b.See("Sua área de trabalho")
	b.See(".000 EUR/ano")
	b.Submit(".job h2 a")
	b.See("Como ela combina com você")
	b.Screenshot("pt-job")
	b.Open("/app/profile")
	b.Fill("[name=currency]", "XYZ")
	b.Fill("[name=amount]", "1000")
	b.Submit("#profile .primary")
	b.See("Escreva as três letras")
}

func TestTheBrowsersLanguageCountsUnlessOneIsChosen(t *testing.T) {
	for want, wishes := range map[string][]string{"pt-BR": {"", "pt-PT,pt;q=0.9,en;q=0.5"}, "en": {"en", "pt-BR"}} {
		if got := locale.Choose(wishes...).Tag.String(); got != want {
			t.Errorf("%q gives %s", wishes, got)
		}
	}
	if got := locale.Choose("", "de-DE"); got != locale.English {
		t.Errorf("an unknown language gives %s", got.Tag)
	}
}
