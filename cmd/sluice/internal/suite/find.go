// Package suite is the work of "sluice test": it finds, runs and judges cases,
// updates their expectations, saves a recorded call as one, and reports in JUnit's form.
//
// The names of these files are a stored format, which docs/testing.md describes.
package suite

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
)

const (
	wantSuffix   = ".want"
	failsSuffix  = ".fails"
	inputSuffix  = ".input.json"
	pinsSuffix   = ".pins.json"
	recordSuffix = ".record.json"
)

// A Case is one run of a lambda or a workflow. Its fields are paths, and empty for a file that it lacks.
type Case struct {
	// Name is what its files begin with: FOLDER/NAME or FOLDER/NAME.CASE.
	Name string
	// Subject is the script or the workflow.
	Subject             string
	Want, Fails         string
	Input, Pins, Record string
	Upstream            []string

	numbered map[int]string // the upstream files, with 0 for NAME.in
	problem  error          // why it has no Subject
}

// IsLambda reports whether the subject is a script, and not a workflow.
func (c *Case) IsLambda() bool { return input.IsLambda(c.Subject) }

// Files lists those that are read to run and judge the case, but for its subject.
func (c *Case) Files() []string {
	files := append([]string{c.Want, c.Fails, c.Input, c.Pins, c.Record}, c.Upstream...)
	return slices.DeleteFunc(files, func(path string) bool { return path == "" })
}

// expects reports whether the case can be judged.
func (c *Case) expects() bool { return c.Want != "" || c.Fails != "" || c.Record != "" }

// Validate returns what is wrong with the case's set of files.
func (c *Case) Validate() error {
	switch inputs := min(len(c.Upstream), 1) + min(len(c.Input), 1) + min(len(c.Record), 1); {
	case c.problem != nil:
		return c.problem
	case c.Want != "" && c.Fails != "":
		return fmt.Errorf("both %s and %s say what to expect: keep one", c.Want, c.Fails)
	case c.IsLambda() && inputs > 1:
		return errors.New("it has several kinds of input: keep the .in files, the .input.json or the .record.json")
	case c.IsLambda() && c.Pins != "":
		return fmt.Errorf("%s is for a workflow, and %s is a lambda", c.Pins, c.Subject)
	case !c.IsLambda() && (c.Record != "" || len(c.Upstream) > 0):
		return fmt.Errorf("%s is a workflow, which takes no .in or .record.json: pin its tasks in %s", c.Subject, c.Name+pinsSuffix)
	}
	for i := 1; i <= len(c.numbered); i++ {
		if c.numbered[i] == "" && (len(c.numbered) > 1 || c.numbered[0] == "") {
			return fmt.Errorf("%s.in%d is missing: give one .in file, or .in1, .in2 and so on with no gap", c.Name, i)
		}
	}
	return nil
}

// find returns the cases below folders, and those that named files belong to, by name.
// With adopt, a named script or workflow also gives the cases that expect nothing yet.
func find(paths []string, adopt bool) ([]Case, error) {
	found := map[string]Case{}
	var problems []error
	for _, path := range paths {
		cases, err := findAt(filepath.Clean(path), adopt)
		if err == nil && len(cases) == 0 {
			err = fmt.Errorf("%s: no test found: put NAME.want beside NAME.js, or let 'sluice test --update NAME.js' write it", path)
		}
		problems = append(problems, err)
		for _, c := range cases {
			key, _ := filepath.Abs(c.Name) // it fails only where the search has
			found[key] = c
		}
	}
	byName := func(a, b Case) int { return strings.Compare(a.Name, b.Name) }
	return slices.SortedFunc(maps.Values(found), byName), errors.Join(problems...)
}

func findAt(path string, adopt bool) ([]Case, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot be read: %w", path, errors.Unwrap(err))
	}
	if info.IsDir() {
		return findBelow(path)
	}
	all, _, err := readFolder(filepath.Dir(path))
	cases := slices.DeleteFunc(all, func(c Case) bool {
		named := c.Subject == path || slices.Contains(c.Files(), path) || (c.problem != nil && c.Name == stemOf(path))
		return !named || (!c.expects() && !adopt)
	})
	if len(cases) == 0 && adopt && isSubject(path) {
		name := stemOf(path)
		if exists(name+wantSuffix) || exists(name+failsSuffix) {
			return nil, fmt.Errorf("%s: the test %s belongs to another file of that name: rename one", path, name)
		}
		cases = []Case{{Name: name, Subject: path}}
	}
	return cases, err
}

func findBelow(dir string) ([]Case, error) {
	cases, folders, err := readFolder(dir)
	cases = slices.DeleteFunc(cases, func(c Case) bool { return !c.expects() })
	for _, folder := range folders {
		more, failure := findBelow(folder)
		cases, err = append(cases, more...), errors.Join(err, failure)
	}
	return cases, err
}

// readFolder returns the cases in one folder, whether they expect anything or not, and the folders to search next.
func readFolder(dir string) (cases []Case, folders []string, err error) {
	entries, err := os.ReadDir(dir)
	part := regexp.MustCompile(`^(.+)(\.want|\.fails|\.input\.json|\.pins\.json|\.record\.json|\.in([1-9][0-9]{0,5})?)$`)
	byName, subjects := map[string]*Case{}, map[string][]string{}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		match := part.FindStringSubmatch(entry.Name())
		switch {
		case entry.IsDir():
			if entry.Name() != "node_modules" && !strings.HasPrefix(entry.Name(), ".") {
				folders = append(folders, path)
			}
		case match != nil:
			name := filepath.Join(dir, match[1])
			if byName[name] == nil {
				byName[name] = &Case{Name: name, numbered: map[int]string{}}
			}
			byName[name].add(path, match[2], match[3])
		case isSubject(path):
			subjects[stemOf(path)] = append(subjects[stemOf(path)], path)
		}
	}
	for _, c := range byName {
		for _, number := range slices.Sorted(maps.Keys(c.numbered)) {
			c.Upstream = append(c.Upstream, c.numbered[number])
		}
		c.Subject, c.problem = c.choose(subjects)
		cases = append(cases, *c)
	}
	return cases, folders, err
}

func (c *Case) add(path, suffix, digits string) {
	switch suffix {
	case wantSuffix:
		c.Want = path
	case failsSuffix:
		c.Fails = path
	case inputSuffix:
		c.Input = path
	case pinsSuffix:
		c.Pins = path
	case recordSuffix:
		c.Record = path
	default:
		number, _ := strconv.Atoi(digits) // none is 0
		c.numbered[number] = path
	}
}

// choose finds the subject with the longest name that the case's own begins with.
// A JSON or YAML file beside a script of that name is taken for its data, unless the case has pins.
func (c *Case) choose(subjects map[string][]string) (string, error) {
	var other string
	for name := c.Name; ; name = stemOf(name) {
		fitting := slices.DeleteFunc(slices.Clone(subjects[name]), func(path string) bool { return input.IsLambda(path) == (c.Pins != "") })
		switch {
		case len(fitting) == 1:
			return fitting[0], nil
		case len(fitting) > 1:
			return "", fmt.Errorf("it could test %s: rename all but one", strings.Join(fitting, " or "))
		case other == "" && len(subjects[name]) > 0:
			other = subjects[name][0]
		}
		if filepath.Ext(name) == "" {
			break
		}
	}
	if other == "" {
		return "", fmt.Errorf("there is no script or workflow of its name beside %s", c.Files()[0])
	}
	return other, nil
}

func isSubject(path string) bool { return input.IsLambda(path) || input.IsWorkflow(path) }

func stemOf(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
