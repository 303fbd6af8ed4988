package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A vocabulary checks the subcommands and flags that texts name, and notes them.
type vocabulary struct {
	t *testing.T
	// flags holds those of each subcommand, and under "" those of any.
	flags map[string][]string
	named map[string]bool
}

func subcommands() []*cobra.Command {
	root := new(app).rootCommand()
	root.InitDefaultHelpCmd()
	return root.Commands()
}

func newVocabulary(t *testing.T) vocabulary {
	v := vocabulary{t, map[string][]string{}, map[string]bool{}}
	for _, cmd := range subcommands() {
		cmd.InitDefaultHelpFlag()
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			v.flags[cmd.Name()] = append(v.flags[cmd.Name()], "--"+flag.Name)
			v.flags[""] = append(v.flags[""], "--"+flag.Name)
		})
	}
	return v
}

// checkCommands reads each "sluice SUBCOMMAND …" in a text, up to where another command or a comment starts.
func (v vocabulary) checkCommands(where, text string) {
	text = regexp.MustCompile(`(?m)"[^"\n]*"|'[^'\n]*'|\\\n|(^| )# .*`).ReplaceAllString(text, " ")
	for _, found := range regexp.MustCompile(`(?m)(?:^ *|[$|&;)] +|\(|bin/|cmd/)sluice ([a-z]+)\b([^|&;()\n]*)`).FindAllStringSubmatch(text, -1) {
		if v.named["sluice "+found[1]] = true; v.flags[found[1]] == nil {
			v.t.Errorf("%s: there is no sluice %s", where, found[1])
			continue
		}
		v.checkFlags(where, found[1], found[2])
	}
}

// checkFlags takes "--max-NAME" and the like for any flag that starts so.
func (v vocabulary) checkFlags(where, subcommand, text string) {
	for _, flag := range regexp.MustCompile(`--[a-z][a-z-]*`).FindAllString(text, -1) {
		v.named[flag] = true
		if !slices.ContainsFunc(v.flags[subcommand], func(known string) bool {
			return known == flag || strings.HasSuffix(flag, "-") && strings.HasPrefix(known, flag)
		}) {
			v.t.Errorf("%s: there is no %s", where, strings.TrimSpace(subcommand+" "+flag))
		}
	}
}

func TestDocsNameEveryCommandAndFlagAndNoOther(t *testing.T) {
	v := newVocabulary(t)
	for _, p := range readPages(t) {
		for _, span := range regexp.MustCompile("`([^`\n]+)`").FindAllStringSubmatch(p.prose, -1) {
			switch first, _, _ := strings.Cut(span[1], " "); {
			case strings.HasPrefix(first, "--"):
				v.checkFlags(p.path, "", span[1])
			case v.flags[first] != nil:
				v.checkFlags(p.path, first, span[1])
			default:
				v.checkCommands(p.path, span[1])
			}
		}
		for _, b := range p.blocks {
			switch b.language {
			case "console":
				for _, each := range readSession(t, b) {
					v.checkCommands(p.path, each.command)
				}
			case "sh", "ini":
				v.checkCommands(p.path, b.text)
			}
		}
	}
	for subcommand, flags := range v.flags {
		names := slices.Clone(flags)
		if subcommand != "" {
			names = []string{"sluice " + subcommand}
		}
		for _, name := range names {
			if !v.named[name] && name != "sluice help" {
				v.named[name] = true
				t.Errorf("no page names %s", name)
			}
		}
	}
}

func TestHelpNamesOnlyWhatExists(t *testing.T) {
	v := newVocabulary(t)
	for _, cmd := range subcommands() {
		v.checkCommands(cmd.Name(), cmd.Example)
		v.checkFlags(cmd.Name(), "", cmd.Long)
	}
}

func TestDocsLinksResolve(t *testing.T) {
	linked := map[string]bool{}
	pages := readPages(t)
	for _, p := range pages {
		prose := regexp.MustCompile("`[^`\n]+`").ReplaceAllString(p.prose, "")
		for _, link := range regexp.MustCompile(`\]\(([^):]+)\)`).FindAllStringSubmatch(prose, -1) {
			target := p.path
			file, anchor, _ := strings.Cut(link[1], "#")
			if file != "" {
				target = filepath.Join(filepath.Dir(p.path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: the link to %s leads nowhere", p.path, link[1])
			} else if anchor != "" && !slices.Contains(anchors(readPage(t, target)), anchor) {
				t.Errorf("%s: the link to %s finds no such heading", p.path, link[1])
			}
			linked[target] = linked[target] || filepath.Base(p.path) == "README.md"
		}
	}
	for _, p := range pages {
		if filepath.Base(p.path) != "README.md" && !linked[p.path] {
			t.Errorf("the README does not list %s", p.path)
		}
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(p page) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(p.prose, -1) {
		name := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}
